import type { Rule } from "../rule.ts";
import { foldedContent } from "./folded-content.ts";
import { ignoredField } from "./ignored-field.ts";
import { invalidField } from "./invalid-field.ts";
import { invalidIgnore } from "./invalid-ignore.ts";
import { invalidInclude } from "./invalid-include.ts";
import { invalidTemplate } from "./invalid-template.ts";
import { invalidYaml } from "./invalid-yaml.ts";
import { missingThen } from "./missing-then.ts";
import { misspelledKeyword } from "./misspelled-keyword.ts";
import { nameMismatch } from "./name-mismatch.ts";
import { truncatedValue } from "./truncated-value.ts";
import { unknownField } from "./unknown-field.ts";
import { unknownReference } from "./unknown-reference.ts";
import { unportableFrontmatter } from "./unportable-frontmatter.ts";
import { unreadableFile } from "./unreadable-file.ts";

export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  "Files and syntax": [
    unreadableFile,
    invalidYaml,
    invalidTemplate,
    foldedContent,
    truncatedValue,
    missingThen,
    misspelledKeyword,
    invalidIgnore,
  ],
  "Names and types": [invalidField, unknownField, unknownReference, invalidInclude],
  Meaning: [],
  "Skills and crews": [ignoredField],
  Scenarios: [],
  "Other hosts": [nameMismatch, unportableFrontmatter],
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();
