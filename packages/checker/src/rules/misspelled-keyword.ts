import { defineRule, quote, replaceWith, type Report } from "@adl/model";
import { sliceOf, type Tree } from "@adl/parser";
import { lines } from "./examples.ts";

export const misspelledKeyword = defineRule({
  id: "misspelled-keyword",
  severity: "error",
  finds: "A keyword with a slip in it, or in the wrong case",
  why: "A model may not take the line for a rule, and the fitness runner drops it. Words and names such as WHERE, THEM and CHEN are not reported. The fix is a guess, and so unsafe, unless only the case of a later letter is wrong.",
  bad: lines("ASERT every diagnosis names an event", "WHEN a pod is Pending THNE read its events"),
  good: lines("ASSERT every diagnosis names an event", "WHEN a pod is Pending THEN read its events"),
  body(body, report) {
    if (body.isAdl) reportAll(body.tree, "so this is not read as a rule", report);
  },
  scenario({ tree }, report) {
    // A keyword in the wrong case is one of the statements that the runner drops, which has its own rule.
    const misspellings = tree.misspellings.filter(
      (keyword) => sliceOf(tree.text, keyword).toUpperCase() !== keyword.word,
    );
    reportAll({ ...tree, misspellings }, "so the runner drops this statement", report);
  },
});

function reportAll({ text, misspellings }: Tree, effect: string, report: Report): void {
  for (const keyword of misspellings) {
    const written = sliceOf(text, keyword);
    // `NEVEr` can be nothing else. Any other letters are a guess, and a word in lower case may be English.
    const isCertain = written.toUpperCase() === keyword.word && /^[A-Z]{2}/.test(written);
    report(keyword, `${quote(written)} is not a keyword, ${effect}`, {
      help: `write ${keyword.word}`,
      fix: replaceWith(keyword, keyword.word, isCertain ? "safe" : "unsafe"),
    });
  }
}
