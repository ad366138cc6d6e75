export { isDenied, orderOn, puttingToWork } from "./body/orders.ts";
export { isMalformed, settleFixes } from "./edits/fixes.ts";
export { formatFile } from "./edits/format.ts";
export { analyzeFile } from "./engine/analyze.ts";
export { toDiagnostics } from "./engine/diagnostics.ts";
export { Project } from "./engine/project.ts";
export {
  agentsByText,
  inspectRules,
  inspectTableAt,
  inspectTypes,
  layoutOf,
  type InspectedRule,
  type InspectedTable,
} from "./inspection.ts";
export { explainRule, type RelatedRule } from "./meaning/explain.ts";
export {
  agentManifest,
  DESCRIPTION,
  inCrew,
  lines,
  manifest,
  moduleManifest,
  skillManifest,
  skillMd,
  skillSource,
  withFrontMatter,
} from "./rules/examples.ts";
export { FINDING_KINDS, MODEL_FINDING } from "./review/findings.ts";
export { isBody, meetingsOf, promptsIn, type ReviewPrompt } from "./review/prompts.ts";
export {
  BrokenRecord,
  formatRecord,
  parseRecord,
  REVIEW_FILE,
  type Citation,
  type RecordedFinding,
  type ReviewRecord,
} from "./review/record.ts";
export { FindingPlacer } from "./review/standing.ts";
export { citationKey, locationOfStatement, Statements, type ReviewStatement } from "./review/statements.ts";
export { SHARED_RULES } from "./rules/index.ts";
export { checkListedTools, reportToolSlip, reportUnlistedTools } from "./rules/unknown-tool.ts";
export { isDistinctive, NAME_WORD, placeKey } from "./symbols/naming.ts";
export { resourcesNamed, resourceSymbol } from "./symbols/resolve.ts";
export { listNamedAt } from "./symbols/subjects.ts";
export { extentOfText, locationOfLocal, SymbolTable } from "./symbols/table.ts";
export { familyOfTool } from "./tools/tool-names.ts";
