import type { Rule } from "../rule.ts";
import { brokenLink } from "./broken-link.ts";
import { bundleTooLarge } from "./bundle-too-large.ts";
import { conflictingRules } from "./conflicting-rules.ts";
import { deadPermission } from "./dead-permission.ts";
import { deniedCommand } from "./denied-command.ts";
import { duplicateDefinition } from "./duplicate-definition.ts";
import { duplicateReference } from "./duplicate-reference.ts";
import { duplicateResource } from "./duplicate-resource.ts";
import { duplicateRule } from "./duplicate-rule.ts";
import { emptyClause } from "./empty-clause.ts";
import { foldedContent } from "./folded-content.ts";
import { forbiddenAction } from "./forbidden-action.ts";
import { hiddenCharacters } from "./hidden-characters.ts";
import { hostSubstitution } from "./host-substitution.ts";
import { ignoredField } from "./ignored-field.ts";
import { ignoredStatement } from "./ignored-statement.ts";
import { invalidField } from "./invalid-field.ts";
import { invalidIgnore } from "./invalid-ignore.ts";
import { invalidInclude } from "./invalid-include.ts";
import { invalidTemplate } from "./invalid-template.ts";
import { invalidYaml } from "./invalid-yaml.ts";
import { mergedStatement } from "./merged-statement.ts";
import { misreadAssertion } from "./misread-assertion.ts";
import { missingArgument } from "./missing-argument.ts";
import { missingCrewLabel } from "./missing-crew-label.ts";
import { missingDescription } from "./missing-description.ts";
import { missingQuestion } from "./missing-question.ts";
import { missingThen } from "./missing-then.ts";
import { misspelledKeyword } from "./misspelled-keyword.ts";
import { multilineDescription } from "./multiline-description.ts";
import { nameMismatch } from "./name-mismatch.ts";
import { overlappingDescriptions } from "./overlapping-descriptions.ts";
import { reservedName } from "./reserved-name.ts";
import { secretInPrompt } from "./secret-in-prompt.ts";
import { statePlaceholder } from "./state-placeholder.ts";
import { strayThen } from "./stray-then.ts";
import { tokenBudget } from "./token-budget.ts";
import { toolNotEnabled } from "./tool-not-enabled.ts";
import { truncatedValue } from "./truncated-value.ts";
import { typeMismatch } from "./type-mismatch.ts";
import { unapprovedTool } from "./unapproved-tool.ts";
import { unknownArgument } from "./unknown-argument.ts";
import { unknownCrew } from "./unknown-crew.ts";
import { unknownField } from "./unknown-field.ts";
import { unknownName } from "./unknown-name.ts";
import { unknownPlaceholder } from "./unknown-placeholder.ts";
import { unknownReference } from "./unknown-reference.ts";
import { unknownTool } from "./unknown-tool.ts";
import { unportableFrontmatter } from "./unportable-frontmatter.ts";
import { unreachableSkill } from "./unreachable-skill.ts";
import { unreadableFile } from "./unreadable-file.ts";
import { untimedDeadline } from "./untimed-deadline.ts";
import { unusedModule } from "./unused-module.ts";
import { vacuousAssertion } from "./vacuous-assertion.ts";
import { vagueDescription } from "./vague-description.ts";

export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  "Files and syntax": [
    unreadableFile,
    invalidYaml,
    invalidTemplate,
    foldedContent,
    truncatedValue,
    missingThen,
    strayThen,
    emptyClause,
    misspelledKeyword,
    hiddenCharacters,
    secretInPrompt,
    invalidIgnore,
  ],
  "Names and types": [
    invalidField,
    unknownField,
    unknownReference,
    invalidInclude,
    duplicateReference,
    duplicateResource,
    duplicateDefinition,
    unknownName,
    unknownPlaceholder,
    typeMismatch,
    unknownTool,
    unknownArgument,
    missingArgument,
    toolNotEnabled,
  ],
  Meaning: [duplicateRule, conflictingRules, forbiddenAction, missingDescription, unusedModule],
  "Skills and crews": [
    missingCrewLabel,
    unknownCrew,
    unreachableSkill,
    reservedName,
    multilineDescription,
    vagueDescription,
    overlappingDescriptions,
    ignoredField,
    bundleTooLarge,
    tokenBudget,
  ],
  Scenarios: [ignoredStatement, mergedStatement, missingQuestion, misreadAssertion, vacuousAssertion, untimedDeadline],
  "Other hosts": [
    nameMismatch,
    unportableFrontmatter,
    brokenLink,
    hostSubstitution,
    statePlaceholder,
    unapprovedTool,
    deadPermission,
    deniedCommand,
  ],
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();
