import type { Located } from "@adl/model";
import { HOLE, mayEqual, type Span } from "@adl/parser";
import { globMatcher } from "./globs.ts";

export interface Permission extends Span {
  readonly capability: string;
  readonly effect: string;
  /** Empty means everything. */
  readonly match: readonly Located[];
  readonly exclude: readonly Located[];
}

const FILE_CAPABILITIES = ["fs_read", "fs_write"];
const BUILT_IN = [
  ...FILE_CAPABILITIES,
  "shell",
  "web_fetch",
  "web_search",
  "subagent",
  "skill",
  "power",
  "context",
  "diagnostics",
];
const GROUPS: ReadonlyMap<string, readonly string[]> = new Map([
  ["filesystem", FILE_CAPABILITIES],
  ["builtin", BUILT_IN],
  ["all", [...BUILT_IN, "mcp"]],
]);

export const CAPABILITIES = [...BUILT_IN, "mcp", "sandbox_network", ...GROUPS.keys()];

function capabilitiesOf({ capability }: Permission): readonly string[] {
  return GROUPS.get(capability) ?? [capability];
}

/** In shell, web and MCP patterns `*` is any text, and nothing else is special. */
function matchesText(pattern: string, text: string): boolean {
  return mayEqual(pattern.replaceAll("*", HOLE), text);
}

const WILDCARD = /[*[{]/;

/** A file pattern with no wildcard covers what is under it too. */
function matchesPath(pattern: string, path: string): boolean {
  if (!WILDCARD.test(pattern)) return path === pattern || path.startsWith(`${pattern.replace(/\/$/, "")}/`);
  return globMatcher(pattern)(path);
}

/** Texts that a pattern matches, in which each wildcard is filled with what only another wildcard can match. */
function samplesOf(pattern: string, isFile: boolean): string[] | undefined {
  if (!isFile) return [pattern.replaceAll("*", "\u0001")];
  if (pattern.includes("[") || pattern.split("{").length > 4) return undefined;
  const braces = /\{([^{}]*)\}/.exec(pattern);
  if (braces)
    return (braces[1] ?? "").split(",").flatMap(
      (choice) =>
        samplesOf(
          pattern.replace(braces[0], () => choice),
          true,
        ) ?? [],
    );
  return [
    pattern.replaceAll("**", "\u0001/\u0002/\u0003"),
    pattern.replaceAll("**/", "").replaceAll("**", "\u0001"),
  ].map((sample) => sample.replaceAll("*", "\u0001"));
}

/** Whether two patterns may match the same thing, judged by the plain text at their ends. */
function mayOverlap(a: string, b: string): boolean {
  const [startA = "", startB = ""] = [a, b].map((pattern) => pattern.split(WILDCARD)[0]);
  const [endA = "", endB = ""] = [a, b].map((pattern) =>
    WILDCARD.test(pattern) ? pattern.split(/\*\*\/|[*\]}]/).at(-1) : "",
  );
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA));
}

function covers(rule: Permission, capability: string, pattern: string | undefined): boolean {
  const isFile = FILE_CAPABILITIES.includes(capability);
  const allowed = pattern ?? (isFile ? "**" : "*");
  if (!capabilitiesOf(rule).includes(capability) || rule.exclude.some(({ text }) => mayOverlap(text, allowed)))
    return false;
  if (rule.match.length === 0 || rule.match.some(({ text }) => text === allowed || (isFile && text === "**")))
    return true;
  const matches = isFile ? matchesPath : matchesText;
  return samplesOf(allowed, isFile)?.every((sample) => rule.match.some(({ text }) => matches(text, sample))) ?? false;
}

/** A deny or ask that beats an allow for everything that one of its patterns matches. Their order plays no part. */
export function overrulingOf(
  allow: Permission,
  pattern: string | undefined,
  rules: readonly Permission[],
): Permission | undefined {
  // This one capability is decided by the first rule that matches.
  if (allow.capability === "sandbox_network") return undefined;
  const stricter = rules.filter(({ effect }) => effect === "deny" || effect === "ask");
  const found = capabilitiesOf(allow).map((capability) => stricter.find((rule) => covers(rule, capability, pattern)));
  return found.includes(undefined) ? undefined : found[0];
}

/** The rule that denies some part of a command line. Each part is judged alone. */
export function denialOf(commandLine: string, rules: readonly Permission[]): Permission | undefined {
  const parts = commandLine.match(/(?:"[^"]*"|'[^']*'|[^;|&]|(?<!&)&(?!&))+/g)?.map((part) => part.trim()) ?? [];
  return rules.find((rule) => {
    if (rule.effect !== "deny" || !capabilitiesOf(rule).includes("shell")) return false;
    const matchesAny = (patterns: readonly Located[], part: string): boolean =>
      patterns.some(({ text }) => matchesText(text, part));
    return parts.some(
      (part) => (rule.match.length === 0 || matchesAny(rule.match, part)) && !matchesAny(rule.exclude, part),
    );
  });
}
