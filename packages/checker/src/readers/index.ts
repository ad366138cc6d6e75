import type { FileContext } from "../file/context.ts";
import { unreadableFile } from "../rules/unreadable-file.ts";
import { isOtherLanguage, readAdlFile, readMarkdownScenarioFile } from "./adl-file.ts";
import { readChartFile, readHelperFile } from "./chart.ts";
import { addUnknown } from "./documents.ts";
import { fileKindOf, type FileKind } from "./file-kind.ts";
import { readKiroAgent } from "./kiro.ts";
import { isOurManifest, readManifests } from "./manifests.ts";
import { readSkillMd } from "./skill-md.ts";

const READERS: Readonly<Record<FileKind, (context: FileContext) => void>> = {
  adl: readAdlFile,
  manifests: readManifests,
  "skill-md": readSkillMd,
  "markdown-scenario": readMarkdownScenarioFile,
  kiro: readKiroAgent,
  chart: readChartFile,
  helpers: readHelperFile,
};

export function readFile(context: FileContext): void {
  const { path, text, origin, unreadable } = context.file;
  const isStream = origin === "stdin" || origin === "rendered";
  const kind = isStream ? "manifests" : fileKindOf(path, context.environment.root);
  if (!kind || (kind === "adl" && isOtherLanguage(text))) return;
  if (unreadable === undefined) {
    READERS[kind](context);
    return;
  }
  if (kind === "chart" || kind === "helpers" || (kind === "manifests" && origin !== "stdin" && !isOurManifest(text)))
    return;
  context.ours = kind === "markdown-scenario" ? "with-kubemoot" : "yes";
  context.report(unreadableFile, { start: 0, end: 0 }, unreadable);
  if (kind === "manifests" || kind === "adl") addUnknown(context, { start: 0, end: 0 }, undefined);
}
