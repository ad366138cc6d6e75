import { escapeRegExp, getOrCompute } from "@adl/util";
import ignore, { type Ignore } from "ignore";

/** No path is longer, and a far longer pattern is more than a regular expression can hold. */
const LONGEST_PATTERN = 4096;

/**
 * The patterns of a .gitignore. Most have nothing to do with any path that is asked about, so a pattern is compiled and
 * tried only for a path that holds its longest run of plain characters.
 */
export class IgnorePatterns {
  private readonly patterns: readonly { readonly line: string; readonly literal: string }[];
  private readonly anyLiteral: RegExp;
  private readonly matchers = new Map<string, Ignore>();

  constructor(written: string | readonly string[]) {
    const lines = typeof written === "string" ? written.split(/\r?\n/) : written;
    this.patterns = lines
      .filter((line) => line.length <= LONGEST_PATTERN && !/^\s*$|^#/.test(line))
      .map((line) => ({ line, literal: literalOf(line) }));
    this.anyLiteral = new RegExp(this.patterns.map(({ literal }) => escapeRegExp(literal)).join("|"));
  }

  /** Whether the last pattern to match a path ignores it, or nothing if none matches. A folder's path ends in `/`. */
  test(path: string): boolean | undefined {
    if (this.patterns.length === 0 || !this.anyLiteral.test(path)) return undefined;
    const lines = this.patterns.filter(({ literal }) => path.includes(literal)).map(({ line }) => line);
    const matcher = getOrCompute(this.matchers, lines.join("\n"), () =>
      ignore({ ignorecase: false, allowRelativePaths: true }).add(lines),
    );
    const { ignored, unignored } = matcher.test(path);
    return ignored || unignored ? ignored : undefined;
  }

  /** Without the patterns that ignore a folder, whose path ends in `/`. */
  admitting(folder: string): IgnorePatterns {
    const lines = this.patterns.map(({ line }) => line);
    return this.test(folder)
      ? new IgnorePatterns(lines.filter((line) => !new IgnorePatterns([line]).test(folder)))
      : this;
  }
}

function literalOf(line: string): string {
  const runs = line.replace(/^!|[[\\].*/gs, "").split(/[*?/\s]/);
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
}
