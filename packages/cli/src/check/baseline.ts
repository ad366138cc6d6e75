import { asRecord, compareText, folderOf, type Diagnostic } from "@adl/model";
import { absolutePath, Locator, parseJson, readSource, statOf, UsageError } from "@adl/workspace";
import { jsonList } from "../reports/json.ts";
import { saveFile } from "../save.ts";
import { fingerprintOf } from "./fingerprints.ts";

const VERSION = 1;

/** Findings that are alike share an entry. `file` is relative to the baseline's folder. */
interface Entry {
  readonly file: string;
  readonly rule: string;
  readonly fingerprint: string;
  readonly count: number;
}

function keyOf({ file, fingerprint }: Entry): string {
  return `${fingerprint} ${file}`;
}

/** The findings that a project has chosen to live with for now. */
export class Baseline {
  private readonly path: string;
  private readonly locator: Locator;
  private entries: readonly Entry[];

  constructor(
    private readonly name: string,
    cwd: string,
    mayBeMissing: boolean,
  ) {
    this.path = absolutePath(cwd, name);
    this.locator = new Locator(folderOf(this.path) || "/");
    const size = statOf(this.path)?.size;
    if (size === undefined && !mayBeMissing)
      throw new UsageError(`${name}: no such baseline; add --update-baseline to make it`);
    this.entries = size ? readEntries(this.path, name) : [];
  }

  /** The diagnostics that the baseline does not hold. */
  newAmong(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const left = new Map(this.entries.map((entry) => [keyOf(entry), entry.count]));
    return diagnostics.filter((diagnostic) => {
      const key = keyOf(this.entryOf(diagnostic));
      const count = left.get(key) ?? 0;
      left.set(key, count - 1);
      return count <= 0;
    });
  }

  /** Records the diagnostics of the checked paths. Other files keep their entries for as long as they exist. */
  update(diagnostics: readonly Diagnostic[], checked: ReadonlySet<string>): void {
    const kept = this.entries.filter(({ file }) => {
      const path = absolutePath(this.locator.cwd, file);
      return !checked.has(path) && statOf(path) !== undefined;
    });
    const found = new Map<string, Entry>();
    for (const diagnostic of diagnostics) {
      const entry = this.entryOf(diagnostic);
      found.set(keyOf(entry), { ...entry, count: (found.get(keyOf(entry))?.count ?? 0) + 1 });
    }
    this.entries = [...kept, ...found.values()].sort(
      (a, b) => compareText(a.file, b.file) || compareText(a.rule, b.rule) || compareText(a.fingerprint, b.fingerprint),
    );
    const findings = [...jsonList(this.entries, (entry) => entry)].join("");
    saveFile(this.name, `{"version":${VERSION},"findings":${findings}}\n`);
  }

  private entryOf(diagnostic: Diagnostic): Entry {
    const { locator } = this;
    const file = locator.show(diagnostic.file).name;
    return { file, rule: diagnostic.rule.id, fingerprint: fingerprintOf(diagnostic, locator), count: 1 };
  }
}

function isEntry(value: unknown): value is Entry {
  const { file, rule, fingerprint, count } = asRecord(value) ?? {};
  return [file, rule, fingerprint].every((field) => typeof field === "string") && Number.isInteger(count);
}

function readEntries(path: string, name: string): Entry[] {
  const { text, unreadable } = readSource(path);
  if (unreadable !== undefined) throw new UsageError(`${name}: ${unreadable}`);
  const { version, findings } = asRecord(parseJson(text)) ?? {};
  if (typeof version === "number" && version > VERSION)
    throw new UsageError(
      `${name} is a baseline of version ${version}, and this adl reads version ${VERSION}; update adl`,
    );
  if (version !== VERSION || !Array.isArray(findings) || !findings.every(isEntry))
    throw new UsageError(`${name} is not a baseline; name another file, or delete it and run with --update-baseline`);
  return findings;
}
