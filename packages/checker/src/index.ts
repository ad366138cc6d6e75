export { linksOf } from "./body/links.ts";
export { ParsedBody } from "./body/parsed-body.ts";
export { CONFIG_FILE, type Config } from "./config/config.ts";
export { configSchema, describeConfigProblem, parseConfig } from "./config/parse.ts";
export type { KiroServer, TargetSettings } from "./config/targets.ts";
export type { Environment } from "./environment.ts";
export { analyzeFile } from "./file/analyze.ts";
export type { FileSummary, FileSyntax } from "./file/context.ts";
export { isMalformed, settleFixes } from "./fixes.ts";
export { formatFile } from "./format.ts";
export { expandKagentPrompt } from "./kagent/prompt.ts";
export { findStatePlaceholders } from "./kagent/state.ts";
export { closeTo, listOf, printable, quote } from "./messages.ts";
export { locate, type Body } from "./model/body.ts";
export type { Bundle, BundledFile } from "./model/bundle.ts";
export { isAtLeast, type Diagnostic, type Severity } from "./model/findings.ts";
export { fileNameOf, folderOf, isWithin } from "./model/paths.ts";
export {
  CREW_LABEL,
  DEFAULT_ORDER,
  isCoordinator,
  type Agent,
  type KagentAgent,
  type KiroAgent,
  type Module,
  type Resource,
  type ResourceKind,
  type Skill,
} from "./model/resources.ts";
export {
  compareLocations,
  compareText,
  locationOf,
  sourceOf,
  type Located,
  type Location,
  type SourceFile,
} from "./model/source.ts";
export { addTo, appendTo } from "./project/dependencies.ts";
export { toDiagnostics } from "./project/diagnostics.ts";
export { bodiesOf, expandBody } from "./project/expand.ts";
export { Project } from "./project/project.ts";
export {
  AGENT_TOOLS,
  catalog,
  CONFIG_MAP_LIMIT,
  configMapBytes,
  injectedSkills,
  skillFiles,
  SKILLS_INDEX,
  systemPrompt,
} from "./project/prompts.ts";
export {
  agentsLoading,
  allOfKind,
  compareByOrder,
  includers,
  modulesOf,
  resolveName,
  shareNamespace,
} from "./project/queries.ts";
export { defineIndex, type ProjectView } from "./project/view.ts";
export { sourceSchema } from "./readers/adl-file.ts";
export { fileKindOf, isUnder } from "./readers/file-kind.ts";
export { DNS_LABEL, DNS_SUBDOMAIN, labelValue } from "./readers/kubernetes.ts";
export { isKustomization, Overlays } from "./readers/kustomize.ts";
export { ASCII_NAME, SPEC_FIELDS } from "./readers/skill-md-schema.ts";
export { SKILL_METADATA } from "./readers/skill-md.ts";
export { redactFile } from "./redact-file.ts";
export { escapeMarkdown, examplesOf, rulePage, type ExampleFile } from "./rule-page.ts";
export type { Rule } from "./rule.ts";
export { RULE_GROUPS, RULES } from "./rules/index.ts";
export { SCENARIO_CONSTANTS } from "./scenario/constants.ts";
export { ParsedScenario } from "./scenario/parsed-scenario.ts";
export { toJsonSchema } from "./schema/json-schema.ts";
export { fieldOf, type Schema } from "./schema/schema.ts";
export { findSecrets, redactSecrets } from "./secrets.ts";
export { STARTER_FOLDERS, STARTER_KINDS, starterNameProblem, starterText, type StarterKind } from "./starters.ts";
export { countTokens, TOKENIZER } from "./tokens.ts";
export { asRecord, Catalogue, readToolList, type Tool } from "./tools/catalogue.ts";
export { mayBeOffered } from "./tools/offered.ts";
export { labelOfParameter, parametersOf, signatureOfTool, type Parameter } from "./tools/parameters.ts";
