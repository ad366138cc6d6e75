// Which files belong to a chart. Helm's .helmignore looks like a .gitignore, but has rules of its own.

import { type Environment, type FileContext, type FilePlace } from "@adl/model";
import { derivedFrom, getOrCompute } from "@adl/util";

interface Pattern {
  readonly parts: readonly GlobPart[];
  readonly isNegated: boolean;
  readonly isForFolders: boolean;
  readonly isForNames: boolean;
}

/** Helm's own default: hidden files among the templates. */
const ALWAYS_IGNORED = "templates/.?*";

/** A change to a .helmignore makes a new environment. */
const patternsByChart = derivedFrom<Environment, Map<string, readonly Pattern[]>>(() => new Map());

/** The folder of the chart among whose templates a file lies, whether or not it has a Chart.yaml. */
export function chartAround({ path, projectPath }: FilePlace): string {
  return path.slice(0, path.indexOf("/templates/", Math.max(0, path.length - projectPath.length)));
}

export function chartOf({ file, projectPath }: FileContext): string {
  return chartAround({ path: file.path, projectPath });
}

/** Whether Helm leaves a file out. Only the outermost chart's .helmignore counts, also for its subcharts. */
export function isHelmIgnored(environment: Environment, chart: string, path: string): boolean {
  const top = chart.replace(/(?:\/charts\/[^/]+)+$/, (inner, at: number) =>
    at >= environment.root.length ? "" : inner,
  );
  const patterns = getOrCompute(patternsByChart(environment), top, () => patternsOf(environment, top));
  const names = path.slice(top.length + 1).split("/");
  return names.some((name, at) =>
    patterns.some(({ parts, isNegated, isForFolders, isForNames }) => {
      const fits = !isForFolders || at < names.length - 1;
      return (fits && matches(parts, isForNames ? name : names.slice(0, at + 1).join("/"))) !== isNegated;
    }),
  );
}

function patternsOf({ files }: Environment, chart: string): Pattern[] {
  if (files.realPath(`${chart}/Chart.yaml`) === undefined) return [];
  const path = `${chart}/.helmignore`;
  const text = files.realPath(path) === undefined ? "" : files.read(path).text;
  const rules = [...text.split("\n"), ALWAYS_IGNORED].map((line) => line.trim());
  return rules
    .filter((rule) => rule !== "" && !rule.startsWith("#"))
    .map((rule) => {
      const glob = rule.replace(/^!|\/$/g, "");
      return {
        parts: partsOf(glob.replace(/^\//, "")),
        isNegated: rule.startsWith("!"),
        isForFolders: rule.endsWith("/"),
        isForNames: !glob.includes("/"),
      };
    });
}

const ANY_TEXT = Symbol("*");

/** Any text within a name, or one character: itself, or a class. */
type GlobPart = typeof ANY_TEXT | string | RegExp;

/** A pattern of Go's `filepath.Match`. */
function partsOf(glob: string): GlobPart[] {
  const parts = glob.matchAll(/\*+|\?|\[\^?(?:a-z|A-Z|0-\d|[1-9]-9|\w){1,100}\]|\\?(.)/gs);
  return Array.from(
    parts,
    ([part, literal]) => literal ?? (part.startsWith("*") ? ANY_TEXT : new RegExp(part === "?" ? "[^/]" : part)),
  );
}

/** Like Go, it goes back only to the last `*`. A regular expression goes back to each, which can take for ever. */
function matches(parts: readonly GlobPart[], path: string): boolean {
  let next = 0;
  let afterStar = -1;
  let starEnd = 0;
  for (let at = 0; at < path.length;) {
    const part = parts[next++];
    if (part === ANY_TEXT) [afterStar, starEnd] = [next, at];
    else if (part instanceof RegExp ? part.test(path.charAt(at)) : part === path[at]) at++;
    else if (afterStar >= 0 && path[starEnd] !== "/") [next, at] = [afterStar, ++starEnd];
    else return false;
  }
  return parts.slice(next).every((part) => part === ANY_TEXT);
}
