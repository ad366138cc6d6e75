import { triggeredKinds } from "../fitness-runner/checks.ts";
import { isAdlLine, readAsRunner, runnerConstant, runnerLines, type RunnerReading } from "../fitness-runner/runner.ts";
import type { RunnerLine, RunnerStatement } from "../fitness-runner/statements.ts";
import type { Comparison } from "./comparison.ts";
import type { ParsedScenario } from "./parsed-scenario.ts";
import { BOM_HELP } from "./statements.ts";

const BULLET = /^[-*+] /;

/** Compares what a Markdown scenario shows a reader with what the runner takes from it. */
export function compareMarkdown(scenario: ParsedScenario, comparison: Comparison): void {
  const { reading, text } = scenario;
  const lines = runnerLines(text);
  const [first] = lines;
  const harm = harmOfBom(scenario, lines);
  if (first && harm) {
    comparison.lostQuestion = comparison.lostAssertion = true;
    comparison.add("ignored-statement", first, `a byte order mark (BOM) stands before ${harm}`, { help: BOM_HELP });
  } else if (reading.form === "adl") checkReadAsAdl(scenario, comparison, lines);
  else {
    for (const statement of reading.statements)
      if (statement.origin === "fence" && statement.kind === "ignored") checkFence(text, comparison, statement);
    checkLostLines(scenario, comparison, lines);
  }
}

/** The mark hides what the first line is, and with it maybe the file's form. */
function harmOfBom({ reading, use, text }: ParsedScenario, lines: readonly RunnerLine[]): string | undefined {
  const [first] = lines;
  if (!use.bom || !first) return undefined;
  const isTitle = first.text.startsWith("# ") && !lines.some(isAdlLine);
  if (reading.form === "adl")
    return isTitle ? "the title, so the runner does not see Markdown here, and drops every bullet" : undefined;
  if (isAdlLine(first)) return "this statement, so the runner reads the file as Markdown";
  if (isTitle) return "the title, so the runner takes the title for the question";
  const isHarmless = testIn(reading) === testIn(readAsRunner(text));
  return isHarmless ? undefined : "this line, so the runner takes it for the question";
}

/** What the crew is asked, and what its answer is held to. */
function testIn(reading: RunnerReading): string {
  const assertions = reading.statements.filter(({ kind }) => kind === "assertion");
  const values = [runnerConstant(reading, "QUESTION"), ...assertions].map((statement) => statement?.value ?? "");
  return values.map((value) => value.replace(/^\uFEFF ?(?=.)/, "")).join("\n");
}

function asksForCheck(text: string): boolean {
  return triggeredKinds(text).length > 0;
}

function checkReadAsAdl(
  { use, assertions, reading }: ParsedScenario,
  comparison: Comparison,
  lines: readonly RunnerLine[],
): void {
  const dropped = new Set(reading.statements.flatMap(({ kind, start }) => (kind === "ignored" ? [start] : [])));
  const takesAnyBullet = use.writtenAs === "markdown" && assertions.length === 0;
  const bullet = lines.find(
    ({ text, start }) => BULLET.test(text) && dropped.has(start) && (takesAnyBullet || asksForCheck(text.slice(2))),
  );
  if (!bullet) return;
  comparison.lostQuestion = comparison.lostAssertion = true;
  const adlLine = lines.find(isAdlLine);
  if (!adlLine) {
    comparison.add(
      "ignored-statement",
      bullet,
      'with no "# " title the runner reads this file as ADL, and drops every bullet',
      {
        help: "start with a title that has one #",
      },
    );
  } else if (use.writtenAs === "markdown") {
    comparison.add(
      "ignored-statement",
      adlLine,
      "this line makes the runner read the file as ADL, and drop every bullet",
      {
        help: "write all of the scenario in one form",
      },
    );
  } else
    comparison.add("ignored-statement", bullet, "in a scenario with ADL statements the runner drops bullets", {
      help: "write it as ASSERT(…)",
    });
}

function checkFence(text: string, comparison: Comparison, fence: RunnerStatement): void {
  comparison.lostAssertion = true;
  if (!text.slice(fence.start, fence.end).includes("\n")) {
    comparison.add(
      "ignored-statement",
      fence,
      "this fence is never closed, so the runner drops it and all that follows",
      {
        help: "close it with ```",
      },
    );
  } else
    comparison.add(
      "vacuous-assertion",
      fence,
      "the runner drops a fence that has no judge's keyword, so this is never judged",
      {
        help: "open it with ```REFLECTS",
      },
    );
}

function checkLostLines({ reading }: ParsedScenario, comparison: Comparison, lines: readonly RunnerLine[]): void {
  const byStart = new Map(reading.statements.toReversed().map((statement) => [statement.start, statement]));
  const paragraph = reading.statements.find(({ origin }) => origin === "paragraph");
  lines.forEach((line, number) => {
    const own = byStart.get(line.start);
    const isDropped = own?.kind === "ignored" && own.origin === "line";
    const joinsQuestion =
      (!own || own === paragraph) &&
      paragraph !== undefined &&
      paragraph.start <= line.start &&
      line.end <= paragraph.end;
    if (line.text === "" || line.text.startsWith("#") || (!isDropped && !joinsQuestion)) return;
    const above = byStart.get(lines[number - 1]?.start ?? -1);
    const isTail = above?.origin === "bullet" && !/^(?:<!--|[-*_=]{3}|[>|])/.test(line.text);
    if (!isTail && !(/^\d+[.)] /.test(line.text) && (asksForCheck(line.text) || /synthesis/i.test(line.text)))) return;
    if (isTail) comparison.faulty.add(above);
    comparison.lostAssertion = true;
    const cause = isTail
      ? "the runner reads only the first line of a bullet"
      : "the runner takes only bullets for assertions";
    comparison.add(
      isDropped ? "ignored-statement" : "merged-statement",
      line,
      `${cause}, so it ${isDropped ? "drops this line" : "adds this line to the question"}`,
      {
        help: isTail ? "keep the bullet on one line" : 'start the line with "- "',
      },
    );
  });
}
