// Text to syntax with exact positions. adl/ finds the statements of a prompt, and rule/ the phrases within one. yaml/,
// template/ and markdown/ read what stands around them. Nothing here throws on bad input, or knows a host.

export type {
  Call,
  Clause,
  Constant,
  ConstantType,
  Continuation,
  Define,
  Dialect,
  Include,
  Inline,
  Item,
  Name,
  Placeholder,
  Prose,
  Statement,
  Text,
  Tree,
  Value,
  When,
} from "./adl/ast.ts";
export { parseValue } from "./adl/call-grammar.ts";
export { openCalls, type OpenCall } from "./adl/calls.ts";
export { endsMidSentence } from "./adl/heads.ts";
export { DEFINE_CATEGORIES, STATEMENT_KEYWORDS } from "./adl/keywords.ts";
export { parseAdl } from "./adl/parse.ts";
export { skim, type Skim } from "./adl/skim.ts";
export { statementsAt, textsOf, walk } from "./adl/walk.ts";
export { applyEdits } from "./format/edits.ts";
export { lineEdits, type FormatOptions } from "./format/lines.ts";
export { firstHarmless, shapeOf } from "./format/meaning.ts";
export { formatPrompt } from "./format/prompt.ts";
export { bodyAfter, findFrontMatter } from "./front-matter.ts";
export { LIMITS } from "./limits.ts";
export { filesNamedIn, linksOf, mayNameFiles, type NamedFile } from "./markdown/links.ts";
export type { Amount, Comparison } from "./rule/comparisons.ts";
export { parseCondition, parseSentences } from "./rule/parse.ts";
export { FIT, KindRun } from "./rule/lookahead/kind-run.ts";
export { orderAt, statementAt, verbOfSubject } from "./rule/lookahead/verbs.ts";
export { endsInColon } from "./adl/heads.ts";
export { plainRulesIn, type Surroundings } from "./rule/plain-rules.ts";
export { LONGEST_RUN, Words, type ConstantLookup } from "./rule/scanner.ts";
export { wordsIn } from "./rule/small-words.ts";
export type {
  Clause as ClauseSyntax,
  Complement,
  ConditionSyntax,
  Expected,
  NounList,
  NounPhrase,
  Qualifier,
  Range,
  Sentence,
  TestSyntax,
} from "./rule/syntax.ts";
export { measureOf, type Measure, type MeasureKind } from "./rule/units.ts";
export { wordOf, type Sense, type Word } from "./rule/words.ts";
export { scanTemplate, stringLiteral, tokensOf, type Action, type TemplateProblem } from "./template/actions.ts";
export { partsOfHeaviestArms } from "./template/arms.ts";
export { branchesMeet, isInRange, BranchMap, type Branch } from "./template/branches.ts";
export { outlineHelm, type HelmOutline } from "./template/helm.ts";
export { Balance } from "./text/balance.ts";
export { Cursor, matchesAt, spansOf } from "./text/cursor.ts";
export { hasHole, HOLE, mayEqual } from "./text/hole.ts";
export { lineBreakOf, lineEndAt, LineIndex, lineStartAt } from "./text/lines.ts";
export { DerivedText, FileSlice, fromFileOffset, toFileSpan, type MappedText } from "./text/mapped.ts";
export { findSlip, isSlip, SlipIndex } from "./text/slips.ts";
export { SpanSet } from "./text/span-set.ts";
export {
  countLeading,
  isEmpty,
  lastAtOrBefore,
  sliceOf,
  touches,
  trimBlanks,
  trimSpan,
  type Span,
  type TextEdit,
} from "./text/span.ts";
export type { YamlProblem } from "./yaml/compose.ts";
export { YamlEventCache } from "./yaml/event-cache.ts";
export {
  childBefore,
  entriesOf,
  entryOf,
  isOpen,
  itemsOf,
  nodeAt,
  nodesUnder,
  scalarAt,
  scalarsOf,
  toData,
  valuesOf,
  type YamlEntry,
  type YamlList,
  type YamlMap,
  type YamlNode,
} from "./yaml/nodes.ts";
export { parseMappedYaml, parseYamlDocument, parseYamlStream, type YamlDocument } from "./yaml/parse.ts";
export { YamlScalar } from "./yaml/scalar.ts";
