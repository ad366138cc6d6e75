// The last look at all that leaves the toolchain. It is no rule, so no level or ignore comment can switch it off.

import {
  CONFIG_FILE,
  folderOf,
  quote,
  sourceOf,
  type ArchiveEntry,
  type Bundle,
  type CrewModel,
  type Location,
  type Problem,
  type Skill,
  type SourceFile,
} from "@adl/model";
import { LineIndex } from "@adl/parser";
import { findSecretsInFile, redactSecrets, undeclaredSecrets, type Secret } from "@adl/secrets";
import { bodiesOf } from "../prompts/expand.ts";
import { resourcesOf } from "./crews.ts";
import { contentsOf, NO_BYTES } from "./unpack.ts";

const HELP = `revoke it, and name a variable in its place, such as \${API_TOKEN}; if it is no secret, list the value under "notSecrets" in ${CONFIG_FILE}`;
/** Each is looked for in the sources, and a longer list helps nobody. */
const MOST_PROBLEMS = 50;
const ENCODINGS = ["utf-8", "utf-16le", "utf-16be"];

/** A credential, or an archive that cannot be searched for any. */
interface Leak extends Problem {
  /** The credential, or the archive's name. */
  readonly value: string;
  /** Where it stands, if the file is text. */
  readonly found?: { readonly text: string; readonly secret: Secret } | undefined;
}

/** Messages call the file `name`. */
function* leaksInFile(
  name: string,
  content: Uint8Array,
  notSecrets: readonly string[],
  entries?: readonly ArchiveEntry[],
): Generator<Leak> {
  for (const { path, bytes, sealed } of contentsOf(name, content, entries)) {
    const [inner = "", ...outer] = path.toReversed();
    const placeAt = (line: string): string => redactSecrets([inner + line, ...outer].join(" in "));
    const value = inner.split("/").at(-1) ?? "";
    if (sealed && !notSecrets.includes(value)) {
      const help = `pack it as zip or tar.gz, or list ${quote(value)} under "notSecrets" in ${CONFIG_FILE}`;
      yield { value, message: `${placeAt("")} cannot be searched for credentials: ${sealed}`, help };
    }
    // Any text in UTF-16 that could hold a credential has zeros in it.
    const encodings = bytes.length === 0 ? [] : ENCODINGS.slice(0, bytes.includes(0) ? undefined : 1);
    const readings = encodings.map((each) => new TextDecoder(each).decode(bytes));
    for (const [at, text] of [path.join(" "), ...readings].entries()) {
      let lines: LineIndex | undefined;
      for (const secret of undeclaredSecrets(findSecretsInFile(text), notSecrets)) {
        const line = at === 0 ? "" : `:${(lines ??= new LineIndex(text)).positionAt(secret.start).line}`;
        const found = at > 0 && outer.length === 0 && !text.includes("\0") ? { text, secret } : undefined;
        yield {
          value: secret.value,
          found,
          message: `${placeAt(line)} would hold what looks like ${secret.kind}`,
          help: HELP,
        };
      }
    }
  }
}

/** What would stop a build in the files that go with a skill, each at its own place. */
export function leaksInBundle(
  { file: { path: skillFile } }: Skill,
  { files }: Bundle,
  notSecrets: readonly string[] = [],
): { readonly value: string; readonly problem: Problem & { readonly at: Location } }[] {
  return files.flatMap(({ path, read }) => {
    const leaks = new Map<string, Leak>();
    for (const leak of leaksInFile(path, read(), notSecrets)) {
      const key = `${leak.value} ${leak.found?.secret.start ?? ""}`;
      if (leaks.size < MOST_PROBLEMS && !leaks.has(key)) leaks.set(key, leak);
    }
    let file: SourceFile | undefined;
    return [...leaks.values()].map((leak) => {
      const { text = "", secret } = leak.found ?? {};
      if (file?.text !== text) file = sourceOf(`${folderOf(skillFile)}/${path}`, text);
      const message = secret
        ? `this looks like ${secret.kind}, and a build would publish it with the skill`
        : leak.message;
      const at = { file, start: secret?.start ?? 0, end: secret?.end ?? 0 };
      return { value: leak.value, problem: { at, message, help: leak.help, isInBundle: true } };
    });
  });
}

/** Searches each file of a build as it is made. */
export class SecretGate {
  private readonly notSecrets: readonly string[];
  private readonly leaks = new Map<string, Leak>();
  /** A target may write the same bytes as a file and pack them in several ways. */
  private readonly searched = new WeakSet<Uint8Array>();

  constructor(crews: readonly CrewModel[]) {
    this.notSecrets = notSecretsOf(crews);
  }

  /** `entries` is all that the file holds, if it is an archive that the build packed. */
  search(path: string, bytes: Uint8Array, entries?: readonly ArchiveEntry[]): void {
    const fresh = entries?.map((entry) => (this.searched.has(entry.bytes) ? { ...entry, bytes: NO_BYTES } : entry));
    for (const leak of leaksInFile(path, bytes, this.notSecrets, fresh))
      if (this.leaks.size < MOST_PROBLEMS && !this.leaks.has(leak.value)) this.leaks.set(leak.value, leak);
    for (const each of entries ?? [{ bytes }]) this.searched.add(each.bytes);
  }

  /** Each credential that was found, and each archive that cannot be searched, at its place in the sources of `crews`. */
  problems(crews: readonly CrewModel[], bundleOf?: (skill: Skill) => Bundle): Problem[] {
    if (this.leaks.size === 0) return [];
    const bundled = crews
      .flatMap(({ skills }) => skills)
      .flatMap((skill) => (bundleOf ? leaksInBundle(skill, bundleOf(skill), this.notSecrets) : []));
    const sources = sourceFilesOf(crews);
    return [...this.leaks.values()].flatMap(({ value, message, help }): Problem[] => {
      const inBundles = bundled.filter((leak) => leak.value === value);
      if (inBundles.length > 0) return inBundles.map(({ problem }) => problem);
      const file = sources.find(({ text }) => text.includes(value));
      const start = file?.text.indexOf(value) ?? 0;
      return [{ at: file && { file, start, end: start + value.length }, message, help }];
    });
  }
}

/** Why a prompt may not be shown, if it holds a credential. */
export function leakInPrompt(text: string, crews: readonly CrewModel[]): string | undefined {
  const [secret] = undeclaredSecrets(findSecretsInFile(text), notSecretsOf(crews));
  return secret && `it holds what looks like ${secret.kind}; ${HELP}`;
}

function notSecretsOf(crews: readonly CrewModel[]): string[] {
  return [...new Set(crews.map(({ view }) => view))].flatMap(({ environment }) => environment.config.notSecrets ?? []);
}

function sourceFilesOf(crews: readonly CrewModel[]): SourceFile[] {
  return crews.flatMap((crew) =>
    [...resourcesOf(crew), ...crew.surroundings, ...crew.others, ...crew.scenarios].flatMap((resource) => [
      resource.file,
      ...("body" in resource && resource.body ? bodiesOf(crew.view, resource.body) : []).map(({ file }) => file),
    ]),
  );
}
