import type { Branch, HelmOutline, MappedText, Span } from "@adl/parser";
import { SharedResults } from "@adl/util";
import { findingOf, isAtLeast, type Details, type Finding, type Fix } from "../findings/findings.ts";
import type { Severity } from "../findings/rule-info.ts";
import type { SourceFile } from "../findings/source.ts";
import type { Environment } from "../project/environment.ts";
import { projectPath } from "../paths/paths.ts";
import { exactEdits } from "./edits.ts";
import type { Ignore } from "./ignores.ts";

/** One file, and the way to report a place in it. */
export class FileContext extends SharedResults {
  readonly findings: Finding[] = [];
  readonly ignores: Ignore[] = [];
  readonly probes: string[] = [];
  helm: HelmOutline | undefined = undefined;

  /** The path that says what kind of file it is; see `projectPath`. */
  readonly projectPath: string;

  constructor(
    readonly file: SourceFile,
    readonly environment: Environment,
  ) {
    super();
    this.projectPath = projectPath(environment, file.path);
  }

  report(ruleId: string, { start, end }: Span, message: string, details?: Details): void {
    this.findings.push(findingOf(ruleId, { file: this.file, start, end }, message, details));
  }

  /** A fix whose edits are offsets in `content`, as one for the file; nothing where they do not map exactly. */
  fixIn(content: MappedText, fix: Fix | undefined): Fix | undefined {
    const edits = fix && exactEdits(this.file, content, fix.edits);
    return fix && edits && { title: fix.title, safe: fix.safe, edits };
  }

  /** Whether a finding at the level that its rule gives it may be shown. */
  isShown(ruleId: string, severity: Severity): boolean {
    const { config, lowestShown = "info" } = this.environment;
    const level = config.rules?.[ruleId] ?? severity;
    return level !== "off" && isAtLeast(level, lowestShown);
  }

  exists(path: string): boolean {
    this.probe(path);
    return this.environment.files.exists(path);
  }

  realPath(path: string): string | undefined {
    this.probe(path);
    return this.environment.files.realPath(path);
  }

  /** Only a project that follows changes needs to know. */
  private probe(path: string): void {
    if (!this.environment.onlyFindings) this.probes.push(path);
  }

  branchAt(offset: number): Branch | undefined {
    return this.helm?.branches.at(offset);
  }
}
