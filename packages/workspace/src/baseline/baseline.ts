// A baseline is a file of the findings that a project has chosen to live with for now. Each entry covers one finding.
import { compareText, printable, type Diagnostic, type Resource, type SourceFile } from "@adl/model";
import { appendTo, asRecord } from "@adl/util";
import { version as toolVersion } from "../../../../package.json";
import { reasonOf, UsageError } from "../files/errors.ts";
import { absolutePath } from "../files/paths.ts";
import { readSourceFile } from "../files/read.ts";
import { SourceMap } from "../files/source-map.ts";
import { parseJson } from "../projects/settings.ts";
import type { Workspace } from "../projects/workspace.ts";
import { fingerprintOf, secretMarkOf } from "./fingerprints.ts";
import { saysNothingNew } from "./messages.ts";

const VERSION = 2;

/** What a baseline needs to know of a check. */
export interface CheckedFiles {
  /** In the order of files and offsets. */
  readonly diagnostics: readonly Diagnostic[];
  /** The files that were checked. */
  readonly paths: ReadonlySet<string>;
  readonly resourcesIn: (path: string) => readonly Resource[];
}

/** Findings that are alike in all of this share an entry. Version 1 had no `resource`, `secret` or `message`. */
interface Entry {
  /** From the baseline's folder. */
  readonly file: string;
  readonly rule: string;
  readonly fingerprint: string;
  /** The manifest that it is in, since many in one file have the same lines. */
  readonly resource?: string | undefined;
  readonly secret?: string | undefined;
  readonly message?: string | undefined;
  /** The version of adl that worded the message. */
  readonly adl?: string | undefined;
  readonly count: number;
}

/** How many more findings an entry can cover. */
interface Allowance {
  readonly entry: Entry;
  left: number;
}

function placeOf({ file, fingerprint, resource, secret }: Entry): string {
  return [file, fingerprint, resource, secret].join("\0");
}

function keyOf(entry: Entry): string {
  return `${placeOf(entry)}\0${entry.message ?? ""}`;
}

export class Baseline {
  private readonly path: string;
  private readonly sourceMap: SourceMap;
  private entries: readonly Entry[];

  constructor(
    private readonly workspace: Workspace,
    private readonly name: string,
    mayBeMissing: boolean,
  ) {
    this.path = workspace.resolve(name);
    this.sourceMap = new SourceMap(absolutePath(this.path, ".."));
    const size = workspace.fileSystem.stat(this.path)?.size;
    if (size === undefined && !mayBeMissing)
      throw new UsageError(`${name}: no such baseline; add --update-baseline to make it`);
    this.entries = size ? entriesIn(readSourceFile(workspace.fileSystem, this.path), name) : [];
  }

  /** The diagnostics that the baseline does not hold. */
  newAmong(checked: CheckedFiles): Diagnostic[] {
    const [exact, byPlace] = [new Map<string, Allowance[]>(), new Map<string, Allowance[]>()];
    for (const entry of this.entries) {
      const allowance = { entry, left: entry.count };
      appendTo(exact, keyOf(entry), allowance);
      if (entry.message !== undefined) appendTo(byPlace, placeOf(entry), allowance);
    }
    const take = (allowances: readonly Allowance[] = [], fits: (entry: Entry) => boolean = () => true): boolean => {
      const allowance = allowances.find(({ entry, left }) => left > 0 && fits(entry));
      if (allowance) allowance.left--;
      return allowance !== undefined;
    };
    let names: ReadonlySet<string> | undefined;
    const resourceNames = (): ReadonlySet<string> =>
      (names ??= new Set([...checked.paths].flatMap((path) => checked.resourcesIn(path).map(({ name }) => name))));
    const isNearly = ({ message }: Diagnostic, found: Entry): boolean =>
      take(byPlace.get(placeOf(found)), (entry) =>
        saysNothingNew(message, entry.message ?? "", entry.adl === toolVersion ? undefined : resourceNames()),
      );
    // An earlier adl masked fewer secrets, so it may have hashed the line as it is written.
    const isInEarlierForm = (diagnostic: Diagnostic, found: Entry): boolean => {
      const { file, rule } = found;
      const unmasked = fingerprintOf(diagnostic, this.sourceMap, diagnostic.file.text);
      return (
        isNearly(diagnostic, { ...found, fingerprint: unmasked, secret: undefined }) ||
        [found.fingerprint, unmasked].some((fingerprint) =>
          take(exact.get(keyOf({ file, rule, fingerprint, count: 1 }))),
        )
      );
    };
    // Exact matches go first, so that a near one cannot take the entry of another finding.
    return this.entriesOf(checked)
      .filter(([, found]) => !take(exact.get(keyOf(found))))
      .filter(([diagnostic, found]) => !isNearly(diagnostic, found) && !isInEarlierForm(diagnostic, found))
      .map(([diagnostic]) => diagnostic);
  }

  /** Records the diagnostics of the checked paths. Other files keep their entries for as long as they exist. */
  update(checked: CheckedFiles): void {
    const { fileSystem, repositories } = this.workspace;
    const reported = new Set(checked.diagnostics.map(({ file }) => file.path));
    const kept = this.entries.filter(({ file }) => {
      const path = absolutePath(this.sourceMap.cwd, file);
      return (
        !checked.paths.has(path) &&
        !reported.has(path) &&
        (fileSystem.stat(path) !== undefined || repositories.isNotCheckedOut(path))
      );
    });
    const found = new Map<string, Entry>();
    for (const [, entry] of this.entriesOf(checked))
      found.set(keyOf(entry), { ...entry, count: (found.get(keyOf(entry))?.count ?? 0) + 1 });
    this.entries = [...kept, ...found.values()].sort(
      (a, b) => compareText(a.file, b.file) || compareText(a.rule, b.rule) || compareText(keyOf(a), keyOf(b)),
    );
    // One entry on each line keeps merges simple.
    const lines = this.entries.map((entry) => `\n${JSON.stringify(entry)}`).join(",");
    try {
      fileSystem.makeFolder(this.sourceMap.cwd);
      fileSystem.replaceFile(this.path, `{"version":${VERSION},"findings":[${lines}\n]}\n`);
    } catch (error) {
      throw new UsageError(`cannot write ${this.name}: ${reasonOf(error)}`);
    }
  }

  private entriesOf({ diagnostics, resourcesIn }: CheckedFiles): [Diagnostic, Entry][] {
    const { sourceMap } = this;
    const finders = new Map<string, (offset: number) => string | undefined>();
    return diagnostics.map((diagnostic) => {
      const { file, rule, start, message } = diagnostic;
      const manifestAt = finders.get(file.path) ?? manifestFinder(resourcesIn(file.path));
      finders.set(file.path, manifestAt);
      const entry = {
        file: sourceMap.show(file).name,
        rule: rule.id,
        resource: manifestAt(start),
        message,
        fingerprint: fingerprintOf(diagnostic, sourceMap),
        secret: secretMarkOf(diagnostic, sourceMap),
        adl: toolVersion,
        count: 1,
      };
      return [diagnostic, entry];
    });
  }
}

/** Names the manifest at each of a rising series of offsets. */
function manifestFinder(resources: readonly Resource[]): (offset: number) => string | undefined {
  const ahead = resources.filter(({ format }) => format === "manifest").sort((a, b) => b.extent.start - a.extent.start);
  let current: Resource | undefined;
  return (offset) => {
    while ((ahead.at(-1)?.extent.start ?? Infinity) <= offset) current = ahead.pop();
    return current && offset <= current.extent.end ? printable(current.name) : undefined;
  };
}

function isEntry(value: unknown): value is Entry {
  const { file, rule, fingerprint, resource = "", secret = "", message = "", adl = "", count } = asRecord(value) ?? {};
  const texts = [file, rule, fingerprint, resource, secret, message, adl];
  return texts.every((field) => typeof field === "string") && Number.isInteger(count);
}

function entriesIn({ text, unreadable }: SourceFile, name: string): Entry[] {
  if (unreadable !== undefined) throw new UsageError(`${name}: ${unreadable}`);
  const { version, findings } = asRecord(parseJson(text)) ?? {};
  if (typeof version === "number" && version > VERSION)
    throw new UsageError(
      `${name} is a baseline of version ${version}, and this adl reads up to version ${VERSION}; update adl`,
    );
  if ((version !== 1 && version !== VERSION) || !Array.isArray(findings) || !findings.every(isEntry))
    throw new UsageError(`${name} is not a baseline; name another file, or delete it and run with --update-baseline`);
  return findings;
}
