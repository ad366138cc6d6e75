import { dump } from "js-yaml";

/** Keys whose value is `undefined` are left out. Long lines are never folded. */
export function toYaml(document: object): string {
  return dump(document, { lineWidth: -1, noRefs: true, skipInvalid: true });
}

export function toYamlStream(documents: readonly object[]): string {
  return documents.map(toYaml).join("---\n");
}

/** JSON, which is YAML too, with the characters that `also` finds and those that YAML forbids as escapes. */
export function escapedJson(value: string | readonly string[], also: RegExp): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value)
    .replace(also, escape)
    .replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escape);
}

export function unlessEmpty<Items extends object>(items: Items): Items | undefined {
  return Object.keys(items).length > 0 ? items : undefined;
}
