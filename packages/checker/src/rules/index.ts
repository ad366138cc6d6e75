// One file for each rule: its reason, its examples and its logic.
import type { Rule } from "@adl/model";
import { commentedRule } from "./commented-rule.ts";
import { conflictingRules } from "./conflicting-rules.ts";
import { duplicateDefinition } from "./duplicate-definition.ts";
import { duplicateResource } from "./duplicate-resource.ts";
import { duplicateRule } from "./duplicate-rule.ts";
import { driftedLiteral } from "./drifted-literal.ts";
import { emptyClause } from "./empty-clause.ts";
import { foldedContent } from "./folded-content.ts";
import { forbiddenAction } from "./forbidden-action.ts";
import { hiddenCharacters } from "./hidden-characters.ts";
import { ifForWhen } from "./if-for-when.ts";
import { ignoredField } from "./ignored-field.ts";
import { modelFinding } from "./model-finding.ts";
import { impossibleCondition } from "./impossible-condition.ts";
import { invalidField } from "./invalid-field.ts";
import { invalidIgnore } from "./invalid-ignore.ts";
import { invalidInclude } from "./invalid-include.ts";
import { invalidTemplate } from "./invalid-template.ts";
import { invalidValue } from "./invalid-value.ts";
import { invalidYaml } from "./invalid-yaml.ts";
import { missingArgument } from "./missing-argument.ts";
import { missingDescription } from "./missing-description.ts";
import { missingThen } from "./missing-then.ts";
import { misspelledKeyword } from "./misspelled-keyword.ts";
import { overlappingConditions } from "./overlapping-conditions.ts";
import { overlappingDescriptions } from "./overlapping-descriptions.ts";
import { secretInPrompt } from "./secret-in-prompt.ts";
import { stepOrder } from "./step-order.ts";
import { strayThen } from "./stray-then.ts";
import { tokenBudget } from "./token-budget.ts";
import { toolClaim } from "./tool-claim.ts";
import { toolNotEnabled } from "./tool-not-enabled.ts";
import { truncatedValue } from "./truncated-value.ts";
import { typeMismatch } from "./type-mismatch.ts";
import { unclosedFence } from "./unclosed-fence.ts";
import { uncoveredRange } from "./uncovered-range.ts";
import { unknownArgument } from "./unknown-argument.ts";
import { unknownField } from "./unknown-field.ts";
import { unknownName } from "./unknown-name.ts";
import { unknownPlaceholder } from "./unknown-placeholder.ts";
import { unknownReference } from "./unknown-reference.ts";
import { unknownTool } from "./unknown-tool.ts";
import { unreadText } from "./unread-text.ts";
import { unreadableFile } from "./unreadable-file.ts";
import { unusedModule } from "./unused-module.ts";
import { vagueDescription } from "./vague-description.ts";

/** The rules that hold on every host, by heading. Each host lists its own. */
export const SHARED_RULES: Readonly<Record<string, readonly Rule[]>> = {
  "Files and syntax": [
    unreadableFile,
    unreadText,
    invalidYaml,
    invalidTemplate,
    foldedContent,
    truncatedValue,
    missingThen,
    strayThen,
    emptyClause,
    misspelledKeyword,
    ifForWhen,
    commentedRule,
    unclosedFence,
    hiddenCharacters,
    secretInPrompt,
    invalidIgnore,
  ],
  "Names and types": [
    invalidField,
    unknownField,
    unknownReference,
    invalidInclude,
    duplicateResource,
    duplicateDefinition,
    unknownName,
    unknownPlaceholder,
    typeMismatch,
    invalidValue,
    driftedLiteral,
    unknownTool,
    unknownArgument,
    missingArgument,
    toolNotEnabled,
    toolClaim,
  ],
  Meaning: [
    duplicateRule,
    conflictingRules,
    forbiddenAction,
    impossibleCondition,
    modelFinding,
    overlappingConditions,
    uncoveredRange,
    stepOrder,
    missingDescription,
    unusedModule,
  ],
  Skills: [vagueDescription, overlappingDescriptions, ignoredField, tokenBudget],
};
