// From the model to the text that a model gets, and to the files of a target.
export { compile, forTarget, type Build } from "./build/compile.ts";
export { crewsOf, resourcesOf, type Input } from "./build/crews.ts";
export { indexText, type OutputFile } from "./build/emitter.ts";
export { inexactnessOf } from "./build/exact.ts";
export { isSafePath } from "./build/output-paths.ts";
export { withPluginNames } from "./build/plugin-names.ts";
export { leakInPrompt, leaksInBundle } from "./build/secret-gate.ts";
export { statsOf, type CrewStats, type Size, type Stats } from "./build/stats.ts";
export {
  differencesOf,
  type Comparison,
  type Differences,
  type FieldChange,
  type MemberChange,
  type TokenChange,
} from "./differences/differences.ts";
export { fieldDifferences, fieldsIn } from "./differences/field-changes.ts";
export { changedLines } from "./differences/passage-changes.ts";
export { pairUp, type FileComparer, type MadeBy, type Snapshot } from "./differences/readings.ts";
export type { RuleChange, WrittenRule } from "./differences/rule-changes.ts";
export { EVERY_TOOL, type ToolChange } from "./differences/tool-changes.ts";
export {
  AGENT_TOOLS,
  crewCatalog,
  injectedSkills,
  knownPromptOf,
  MODULE_SEPARATOR,
  promptOfAgent,
  systemPrompt,
  withoutExcluded,
} from "./prompts/agent-prompt.ts";
export { breakdownOf, type AgentStats } from "./prompts/breakdown.ts";
export { contentsOf } from "./build/unpack.ts";
export { bodiesOf, canExpand, expandBody, includedBody, measureExpansion } from "./prompts/expand.ts";
export { scopeBreaksOf } from "./prompts/include-scope.ts";
export { listedSkills, skillListing } from "./prompts/listing.ts";
export { originsOf, type AsWritten } from "./prompts/origins.ts";
export { passageSpansOf } from "./prompts/passages.ts";
export { countTokens, TOKENIZER } from "./prompts/tokens.ts";
export {
  confusionsIn,
  meetsExpectation,
  scoreOf,
  uncoveredSkills,
  type Confusion,
  type Expectation,
  type Run,
  type Score,
} from "./questions/scoring.ts";
