import { fileResource, type FileContext, type FileKind, type ReadContext } from "@adl/model";
import { FileSlice, findFrontMatter } from "@adl/parser";
import { isOtherLanguage, nameOfFile, SOURCE_FILES } from "../../shared/sources/reader.ts";
import { readScenario } from "../scenario/read-scenario.ts";

export const SCENARIO_FILES: readonly FileKind[] = [
  {
    matches: SOURCE_FILES.matches,
    accepts: isScenario,
    read: (context) => readScenarioFile(context, "adl"),
    defines: "scenario",
  },
  {
    matches: (path) => /\/fitness\/.*\.md$/i.test(path) && !/\/(?:README|SKILL)\.md$/.test(path),
    read: (context) => readScenarioFile(context, "markdown"),
    checkedIfUnreadable: () => "with-crew",
    defines: "scenario",
  },
];

function isScenario({ file: { text }, projectPath }: FileContext): boolean {
  if (findFrontMatter(text) || isOtherLanguage(text)) return false;
  if (projectPath.includes("/fitness/")) return true;
  return /^[ \t]*(?:ASSERT\(|DEFINE CONST QUESTION\b)/m.test(text) && !/^[ \t]*DEFINE SYSTEM\b/m.test(text);
}

function readScenarioFile(context: ReadContext, writtenAs: "adl" | "markdown"): void {
  const { text, bom } = context.file;
  context.checked = writtenAs === "adl" ? "yes" : "with-crew";
  readScenario(context, new FileSlice(text), { writtenAs, isJudged: true, bom });
  context.add("scenario", fileResource(context, "source", nameOfFile(context)), { crewRef: undefined });
}
