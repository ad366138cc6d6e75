// Which files belong to a chart. Helm's .helmignore looks like a .gitignore, but has rules of its own.

import type { Environment, FileContext } from "@adl/model";

interface Pattern {
  readonly test: RegExp;
  readonly isNegated: boolean;
  readonly isForFolders: boolean;
  readonly isForNames: boolean;
}

/** Helm's own default: hidden files among the templates. */
const ALWAYS_IGNORED = "templates/.?*";

const patternsByChart = new WeakMap<Environment, Map<string, readonly Pattern[]>>();

/** The folder of the chart among whose templates a file lies, whether or not it has a Chart.yaml. */
export function chartOf({ file, projectPath }: FileContext): string {
  const inProject = file.path.length - projectPath.length;
  return file.path.slice(0, file.path.indexOf("/templates/", Math.max(0, inProject)));
}

/** Whether Helm leaves a file out. Only the outermost chart's .helmignore counts, also for its subcharts. */
export function isHelmIgnored(environment: Environment, chart: string, path: string): boolean {
  const top = chart.replace(/(?:\/charts\/[^/]+)+$/, (inner, at: number) =>
    at >= environment.root.length ? "" : inner,
  );
  const charts = patternsByChart.get(environment) ?? new Map<string, readonly Pattern[]>();
  const patterns = charts.get(top) ?? patternsOf(environment, top);
  patternsByChart.set(environment, charts.set(top, patterns));
  const names = path.slice(top.length + 1).split("/");
  return names.some((name, at) =>
    patterns.some(({ test, isNegated, isForFolders, isForNames }) => {
      const fits = !isForFolders || at < names.length - 1;
      return (fits && test.test(isForNames ? name : names.slice(0, at + 1).join("/"))) !== isNegated;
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
        test: regExpOf(glob.replace(/^\//, "")),
        isNegated: rule.startsWith("!"),
        isForFolders: rule.endsWith("/"),
        isForNames: !glob.includes("/"),
      };
    });
}

/** A pattern of Go's `filepath.Match`. */
function regExpOf(glob: string): RegExp {
  const source = glob.replace(/\*+|\?|\[\^?(?:a-z|A-Z|\d-9|0-\d|\w)+\]|\\?(.)/gs, (part, literal?: string) => {
    if (literal !== undefined) return literal.replace(/\W/, "\\$&");
    return part.startsWith("*") ? "[^/]*" : part === "?" ? "[^/]" : part;
  });
  return new RegExp(`^${source}$`);
}
