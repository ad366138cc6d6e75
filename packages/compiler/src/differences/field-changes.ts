// The fields of a skill or an agent that are not its text, such as a restriction or a permission.

import type { Agent, Skill } from "@adl/model";
import { nodeAt, type YamlNode } from "@adl/parser";

/** Each entry is a value after its path, as in `tools: shell`. */
export interface FieldDifference {
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

/** Other parts of a difference show these. */
const SHOWN = new Set(["name", "description", "kind", "crew", "order"]);
/** A value here may be a credential that nothing around it gives away. */
const PRIVATE = /(?:^|\.)(?:env|headers)\b/;

export function fieldDifference(before: Agent | Skill, after: Agent | Skill): FieldDifference {
  const [old, fresh] = [fieldsOf(before), fieldsOf(after)];
  const onlyIn = (own: ReadonlyMap<string, string>, other: ReadonlyMap<string, string>): string[] =>
    [...own].flatMap(([field, shown]) => (other.has(field) ? [] : shown));
  return { removed: onlyIn(old, fresh), added: onlyIn(fresh, old) };
}

/** Each field as it is, and as it may be shown. */
function fieldsOf(member: Agent | Skill): Map<string, string> {
  const fields = new Map<string, string>();
  const named = member.kind === "agent" ? [...member.promptRefs, ...member.enabledTools, ...member.disabledTools] : [];
  const shownAt = [...named.map(({ start }) => start), ...(member.body ? [member.body.content.fileStart(0)] : [])];
  const add = (path: string, node: YamlNode): void => {
    if (SHOWN.has(path)) return;
    if (node.kind === "map") {
      for (const { key, value } of node.entries) add(path === "" ? key.text : `${path}.${key.text}`, value);
    } else if (node.kind === "list") {
      // Without a number, a name that is put into a list leaves the others as they were.
      node.items.forEach((item, at) => add(item.kind === "scalar" ? path : `${path}[${at}]`, item));
    } else if (!shownAt.some((offset) => node.start <= offset && offset <= node.end)) {
      fields.set(`${path}: ${node.text}`, `${path}: ${PRIVATE.test(path) ? "…" : node.text}`);
    }
  };
  const root = member.format === "manifest" ? nodeAt(member.document, "spec") : member.document;
  if (root) add("", root);
  return fields;
}
