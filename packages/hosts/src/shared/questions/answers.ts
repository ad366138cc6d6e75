// Reading the JSON object that a model was asked for.

import { listOf, quote } from "@adl/model";

type JsonObject = Readonly<Record<string, unknown>>;

/** Each outermost `{…}` in a text that is JSON, with where it starts and ends. */
function* objectsIn(text: string): Generator<[start: number, object: JsonObject, end: number]> {
  // Outside an object, a quote is prose.
  const [opening, inner] = [/\{(?=\s*["}])/g, /"(?:[^"\\]|\\.)*"?|[{}]/g];
  for (let match; (match = opening.exec(text));) {
    let depth = 1;
    inner.lastIndex = opening.lastIndex;
    for (let token; depth > 0 && (token = inner.exec(text)?.[0]);)
      depth += Number(token === "{") - Number(token === "}");
    if (depth > 0) return;
    opening.lastIndex = inner.lastIndex;
    try {
      yield [match.index, JSON.parse(text.slice(match.index, inner.lastIndex)) as JsonObject, inner.lastIndex];
    } catch {
      // Braces in prose.
    }
  }
}

/** The object that an answer starts with, in a code fence or not. What follows it is ignored, as Jackson does. */
export function leadingObject(answer: string): JsonObject | undefined {
  const [[start, object] = []] = objectsIn(answer.trim().replace(/^```\w*\s*/, ""));
  return start === 0 ? object : undefined;
}

/** The last object with a key, in what a model says once it has finished thinking. */
export function finalObjectWith(answer: string, key: string): JsonObject | undefined {
  const said = answer.split(/[<[]\/(?:think|thinking|thought|reasoning)[>\]]/i).at(-1) ?? "";
  if (/^\s*[<[](?:think|thinking|thought|reasoning)[>\]]/i.test(said)) return undefined;
  const [, object, end] = [...objectsIn(said)].findLast(([, each]) => key in each) ?? [];
  // A later choice that cannot be read takes the earlier one back.
  return new RegExp(`\\{[^{}]*"${key}"\\s*:`).test(said.slice(end)) ? undefined : object;
}

/** Why `leadingObject` found none. */
export function unreadableAs(answer: string): string {
  if (answer.trim() === "") return "the answer is empty";
  return /^(?!```\w*\s*\{)[^{][^]*\{/.test(answer.trim())
    ? "the answer has prose before its JSON"
    : "the answer is not a JSON object";
}

/** Whether a value is the list that was asked for. */
export function isListOfNames(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** The names under a key, and what is to be said of those that are lost. Without `known`, all of them pass. */
export function namesUnder(
  key: string,
  listed: readonly string[],
  known: ReadonlySet<string> | undefined,
): { names: string[]; remarks: string[]; areAllUnknown: boolean } {
  const written = [...new Set(listed.map((name) => name.trim()))].filter(Boolean);
  const unknown = written.filter((name) => known?.has(name) === false);
  return {
    names: written.filter((name) => !unknown.includes(name)),
    remarks: unknown.length > 0 ? [`unknown names under ${quote(key)} are dropped: ${listOf(unknown)}`] : [],
    areAllUnknown: unknown.length > 0 && unknown.length === written.length,
  };
}
