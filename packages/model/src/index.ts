// What a project is: its files, resources and findings, and the interfaces that hosts and checks are written against.
export {
  findingOf,
  isAtLeast,
  relatedTo,
  type Details,
  type Diagnostic,
  type Finding,
  type Fix,
  type ProjectReport,
  type Report,
} from "./findings/findings.ts";
export { closeTo, didYouMean, listOf, printable, quote, replaceWith, Suggestions } from "./findings/messages.ts";
export type { Example, Severity } from "./findings/rule-info.ts";
export { escapeMarkdown, examplesOf, fenced, rulePage, type ExampleFile } from "./findings/rule-page.ts";
export {
  compareLocations,
  compareText,
  locationOf,
  sourceOf,
  type Located,
  type Location,
  type SourceFile,
} from "./findings/source.ts";
export {
  fileKindOf,
  forAgentsOf,
  isKindAt,
  type Host,
  type ProjectEnvironment,
  type Registry,
} from "./hosting/host.ts";
export { configSchema, describeConfigProblem, parseConfig } from "./hosting/parse-config.ts";
export { defineRule, eachGroup, type Check, type Rule } from "./hosting/rule.ts";
export type { ChatRequest, Choice, Selector } from "./hosting/selector.ts";
export type {
  ArchiveEntry,
  BuildOptions,
  CrewModel,
  Emitter,
  ExactCrew,
  OutputIndex,
  Problem,
  Target,
} from "./hosting/target.ts";
export { needsApproval } from "./project/approval.ts";
export {
  locate,
  standsAlone,
  type Body,
  type Inclusion,
  type Print,
  type Mention,
  type Reference,
  type ToolUse,
} from "./project/body.ts";
export type { Bundle, BundledFile } from "./project/bundle.ts";
export { CONFIG_FILE, settingsOf, type Config, type TargetSettings } from "./project/config.ts";
export type { DefiningText, Definition } from "./project/definitions.ts";
export { concernsNoReport, type Environment, type FileAccess } from "./project/environment.ts";
export { isKnownTool, mayBeOffered } from "./project/offered-tools.ts";
export type { Overlay, Overlays } from "./project/overlays.ts";
export {
  absentModules,
  agentsByPromptFile,
  agentsLoading,
  agentsOfCrew,
  allNamed,
  allOfKind,
  compareByOrder,
  identityOf,
  copies,
  includers,
  mayExist,
  mayHaveOtherAgents,
  modulesOf,
  ownBodyOf,
  promptBodiesOf,
  promptFileOf,
  promptSourcesOf,
  resolveAmong,
  resolveName,
  shareNamespace,
  signatureOf,
  sourcesByPath,
  uncertainOfKind,
} from "./project/queries.ts";
export {
  CREW_LABEL,
  DEFAULT_ORDER,
  isAgentOf,
  isCoordinator,
  type Agent,
  type ConfigMap,
  type Copy,
  type Crew,
  type Deployment,
  type Fragment,
  type Module,
  type OtherResource,
  type Question,
  type Questions,
  type Resource,
  type ResourceBase,
  type ResourceKind,
  type ResourceOf,
  type Scenario,
  type Skill,
  type Unknown,
} from "./project/resources.ts";
export type { Confinement, Restrictions } from "./project/restrictions.ts";
export type { Local, NameRole, NameSymbol, NameUse, SubjectSymbol } from "./project/symbols.ts";
export {
  defineIndex,
  type AgentRuntime,
  type CrewRuntime,
  type Index,
  type IndexKey,
  type ProjectView,
  type Prompt,
  type PromptText,
} from "./project/view.ts";
export { printedBy, printers, withPrinted } from "./project/printed.ts";
export { findPackage, packageAround } from "./paths/packages.ts";
export { addAgent, addUnknown, fileResource } from "./reading/add-resources.ts";
export { exactEdits } from "./reading/edits.ts";
export { EmbeddedText, type ScenarioText, type ScenarioVocabulary } from "./reading/embedded.ts";
export type { Excerpt, ExcerptLog } from "./reading/excerpts.ts";
export { FileContext } from "./reading/file-context.ts";
export {
  findIgnoreComments,
  hasIgnoreComment,
  ignoreOf,
  isInScalar,
  lineFrom,
  nodeFrom,
  type Ignore,
} from "./reading/ignores.ts";
export type { Manifest, ManifestApi, ManifestReader } from "./reading/manifest-api.ts";
export { isAlwaysAdl, type Bindings, type BodyUse, type ParsedBody } from "./reading/parsed-body.ts";
export type {
  FileKind,
  FilePlace,
  FileSummary,
  FileSyntax,
  Checked,
  OwnFields,
  ReadContext,
} from "./reading/reader.ts";
export { kindNamedBy, resourceAt, yamlStepsTo, type YamlStep } from "./reading/yaml-steps.ts";
export { toJsonSchema } from "./schema/json-schema.ts";
export { DNS_LABEL, DNS_SUBDOMAIN, labelValue, namespaceName, skillName, webAddress } from "./schema/names.ts";
export {
  anything,
  either,
  fieldOf,
  flag,
  integer,
  list,
  object,
  text,
  unchecked,
  type ObjectSchema,
  type Schema,
  type TextSchema,
} from "./schema/schema.ts";
export { validate } from "./schema/validate.ts";
export { Catalogue, readToolList, type Tool } from "./tools/catalogue.ts";
export { fits } from "./tools/fits.ts";
export {
  anyTakes,
  labelOfParameter,
  listsAllParameters,
  parametersOf,
  signatureOfTool,
  type Parameter,
} from "./tools/parameters.ts";
export { jsonProblem } from "./schema/json-problem.ts";
export {
  codingAgentFolderOf,
  extensionOf,
  fileNameOf,
  folderOf,
  isMarkdownPath,
  isWithin,
  joinPath,
  mayHaveFrontMatter,
  projectPath,
  type RootFolder,
} from "./paths/paths.ts";
