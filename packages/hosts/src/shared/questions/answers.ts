// Reading the JSON object that a model was asked for.

import { listOf, quote } from "@adl/model";

/** The object that an answer starts with, in a code fence or not. What follows it is ignored, as Jackson does. */
export function leadingObject(answer: string): Readonly<Record<string, unknown>> | undefined {
  const json = answer.trim().replace(/^```\w*\s*/, "");
  if (!json.startsWith("{")) return undefined;
  let depth = 0;
  for (const { 0: token, index } of json.matchAll(/"(?:[^"\\]|\\.)*"?|[{}]/g)) {
    if (token === "{") depth++;
    if (token !== "}" || --depth > 0) continue;
    try {
      return JSON.parse(json.slice(0, index + 1)) as Record<string, unknown>;
    } catch {
      return undefined;
    }
  }
  return undefined;
}

/** Why `leadingObject` found none. */
export function unreadableAs(answer: string): string {
  if (answer.trim() === "") return "the answer is empty";
  return /^(?!```\w*\s*\{)[^{][^]*\{/.test(answer.trim())
    ? "the answer has prose before its JSON"
    : "the answer is not a JSON object";
}

/** The names under a key, and what is to be said of those that are lost. Without `known`, all of them pass. */
export function namesUnder(
  object: Readonly<Record<string, unknown>>,
  key: string,
  known: ReadonlySet<string> | undefined,
): { names: string[]; remarks: string[] } {
  const value = object[key] ?? [];
  if (!Array.isArray(value)) return { names: [], remarks: [`${quote(key)} is not a list, so it names nothing`] };
  const written = [
    ...new Set(value.map((item) => (typeof item === "string" ? item.trim() : JSON.stringify(item)))),
  ].filter(Boolean);
  const unknown = written.filter((name) => known?.has(name) === false);
  return {
    names: written.filter((name) => !unknown.includes(name)),
    remarks: unknown.length > 0 ? [`unknown names under ${quote(key)} are dropped: ${listOf(unknown)}`] : [],
  };
}
