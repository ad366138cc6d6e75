import { triggeredKinds } from "./checks.ts";
import { firstInteger, goFields, goTrim } from "./go-text.ts";
import type { RunnerLine, RunnerStatement } from "./statements.ts";

const JUDGE_KEYWORD = /^[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?$/;
const QUESTION_LABEL = /^(?:\*\*Question:\*\*|Question:|\*\*Question\*\*:)/;

/** The runner's reading of the Markdown form, as the statements that the ADL form would have. */
export function readMarkdownScenario(lines: readonly RunnerLine[]): RunnerStatement[] {
  const statements: RunnerStatement[] = [];
  const paragraph: RunnerLine[] = [];
  let paragraphEnded = false;
  let described = false;
  let fence: RunnerLine[] | undefined;
  const add = (line: RunnerLine, kind: RunnerStatement["kind"], value: string, name = ""): void => {
    statements.push({ start: line.start, end: line.end, kind, name, value, origin: "line" });
  };

  for (const line of lines) {
    const { text } = line;
    if (text.startsWith("```")) {
      if (fence) statements.push(readFence(fence, line.end, true));
      fence = fence ? undefined : [line];
    } else if (fence) fence.push(line);
    else if (text.startsWith("# ") || text === "") {
      if (text !== "" && !described) add(line, "description", goTrim(text.slice(2)));
      described ||= text !== "";
      paragraphEnded ||= paragraph.length > 0;
    } else if (text.startsWith("#")) continue;
    else if (/^[-*+] /.test(text)) {
      const value = goTrim(goTrim(text.slice(2)).replace(/^\[[ x]\] /, ""));
      statements.push({ start: line.start, end: line.end, kind: "assertion", name: "", value, origin: "bullet" });
      const seconds = triggeredKinds(value)[0] === "completes" ? firstInteger(value) : 0;
      if (seconds > 0) add(line, "constant", `${seconds} seconds`, "MAX_DURATION");
    } else if (QUESTION_LABEL.test(text)) add(line, "constant", goTrim(text.replace(QUESTION_LABEL, "")), "QUESTION");
    else if (paragraphEnded) add(line, "ignored", text);
    else paragraph.push(line);
  }
  if (fence) statements.push(readFence(fence, (fence[0] as RunnerLine).end, false));

  const [first] = paragraph;
  if (!first) return statements;
  const value = collapse(paragraph);
  const end = paragraph.at(-1)?.end ?? first.end;
  // A labelled question beats the paragraph, and the last constant wins, so the paragraph goes first.
  return [{ start: first.start, end, kind: "constant", name: "QUESTION", value, origin: "paragraph" }, ...statements];
}

function collapse(lines: readonly RunnerLine[]): string {
  return lines.flatMap(({ text }) => goFields(text)).join(" ");
}

function readFence([opening, ...body]: readonly RunnerLine[], end: number, closed: boolean): RunnerStatement {
  const { start, text } = opening as RunnerLine;
  const word = goFields(text.replace(/^`+/, ""))[0] ?? "";
  const isKept = closed && JUDGE_KEYWORD.test(word) && !/^(?:defer|synthesis)$/i.test(word);
  const value = isKept ? `DEFER synthesis ${word.toUpperCase()} "${collapse(body)}"` : word;
  return { start, end, kind: isKept ? "assertion" : "ignored", name: "", value, origin: "fence" };
}
