import { agentManifest, moduleManifest } from "@adl/checker";
import { defineRule, locationOf, quote, relatedTo, replaceWith, type Agent } from "@adl/model";
import { branchesMeet, hasHole, lineEndAt, lineStartAt, type Span } from "@adl/parser";

const style = { "style.yaml": moduleManifest("style", "ALWAYS answer first") };

export const duplicateReference = defineRule({
  id: "duplicate-reference",
  severity: "warning",
  finds: "A module listed twice in promptRefs",
  why: "The operator puts its text into the system prompt twice.",
  bad: { ...style, "agent.yaml": agentManifest("promptRefs: [style, style]") },
  good: { ...style, "agent.yaml": agentManifest("promptRefs: [style]") },
  resource: {
    agent({ promptRefs, file }, _, report) {
      const seen = new Map<string, Agent["promptRefs"][number]>();
      for (const ref of promptRefs) {
        const first = seen.get(ref.text);
        if (!first) seen.set(ref.text, ref);
        if (!first || hasHole(ref.text) || !branchesMeet(first.branch, ref.branch)) continue;
        const entry = listEntryOf(file.text, ref);
        report(ref, `${quote(ref.text)} is listed twice, so the model gets its text twice`, {
          help: "remove one of them",
          related: relatedTo(locationOf(file, first), "first listed here"),
          fix: entry && replaceWith(entry, "", "unsafe", "Remove the repeat"),
        });
      }
    },
  },
});

/** An unquoted list item with its comma, or with its line if that holds nothing else. */
function listEntryOf(text: string, item: Span): Span | undefined {
  const comma = /, *$/.exec(text.slice(Math.max(0, item.start - 10), item.start));
  if (comma) return { start: item.start - comma[0].length, end: item.end };
  const line = { start: lineStartAt(text, item.start), end: Math.min(text.length, lineEndAt(text, item.end) + 1) };
  return /^ *- +[\w.-]+\s*$/.test(text.slice(line.start, line.end)) ? line : undefined;
}
