// An agent's `permissions`.

import { quote, replaceWith, type ReadContext } from "@adl/model";
import {
  entriesOf,
  entryOf,
  itemsOf,
  lineStartAt,
  nodeAt,
  parseYamlDocument,
  scalarAt,
  scalarsOf,
  type Span,
  type TextEdit,
  type YamlDocument,
  type YamlList,
  type YamlNode,
} from "@adl/parser";
import { located } from "../../shared/documents/documents.ts";
import type { Permission } from "../runtime/permissions.ts";

const MOST_BRACKETS = 8;

export function readPermissions(
  context: ReadContext,
  document: YamlDocument | undefined,
  isJson: boolean,
): Permission[] {
  const entry = entryOf(document?.root, "permissions");
  if (document && entry?.value.kind === "list") {
    const next = entriesOf(document.root).find(({ key }) => key.start > entry.key.start)?.key.start ?? document.end;
    const edits = underRules(context.file.text.slice(0, next), entry.key, entry.value, isJson);
    context.report(
      "invalid-field",
      entry.key,
      "permissions must hold its list under rules, or Kiro does not list the agent",
      {
        help: "write permissions: { rules: [...] }",
        fix: edits && { title: "Put the list under rules", safe: true, edits },
      },
    );
  }
  const rules = entry?.value.kind === "list" ? entry.value : nodeAt(entry?.value, "rules");
  return itemsOf(rules).map((rule) => readPermission(context, rule));
}

/** `text` ends where the next key starts. */
function underRules(text: string, key: Span, rules: YamlList, isJson: boolean): TextEdit[] | undefined {
  // An alias leads to a list that stands elsewhere.
  if (rules.start < key.end) return undefined;
  const insert = (at: number, added: string): TextEdit => ({ start: at, end: at, text: added });
  if (rules.flow) {
    // A list's span ends with its last value, before any closing bracket.
    const ends = [...text.slice(rules.end).matchAll(/]/g)]
      .slice(0, MOST_BRACKETS)
      .map(({ index }) => rules.end + index + 1);
    const end = ends.find((at) => parseYamlDocument(text.slice(rules.start, at)).problems.length === 0);
    return end === undefined
      ? undefined
      : [insert(rules.start, isJson ? '{ "rules": ' : "{ rules: "), insert(end, " }")];
  }
  const indent = " ".repeat(key.start - lineStartAt(text, key.start) + 2);
  const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = [...text.slice(key.end).matchAll(/\n(?= *[^\s#])/g)];
  return lines.map(({ index }, number) =>
    insert(key.end + index + 1, number === 0 ? `${indent}rules:${lineBreak}  ` : "  "),
  );
}

function readPermission(context: ReadContext, rule: YamlNode): Permission {
  const capability = scalarAt(rule, "capability")?.text ?? "";
  const [match = [], exclude = []] = ["match", "exclude"].map((key) => scalarsOf(nodeAt(rule, key)).map(located));
  for (const pattern of capability === "mcp" ? [...match, ...exclude] : []) {
    if (!pattern.text.startsWith("@")) continue;
    context.report(
      "invalid-field",
      pattern,
      `an mcp pattern is server/tool without @, so ${quote(pattern.text)} matches nothing`,
      {
        fix: replaceWith({ start: pattern.start, end: pattern.start + 1 }, "", "unsafe", "Remove the @"),
      },
    );
  }
  return { start: rule.start, end: rule.end, capability, effect: scalarAt(rule, "effect")?.text ?? "", match, exclude };
}
