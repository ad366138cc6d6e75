// The last look at all that leaves the toolchain. It is no rule, so no level or ignore comment can switch it off.

import {
  CONFIG_FILE,
  findSecretsInFile,
  quote,
  redactSecrets,
  undeclaredSecrets,
  type CrewModel,
  type Location,
  type Problem,
  type Secret,
} from "@adl/model";
import type { OutputFile } from "./emitter.ts";
import { contentsOf } from "./unpack.ts";

const HELP = `revoke it, and name a variable in its place, such as \${API_TOKEN}; if it is no secret, list the value under "notSecrets" in ${CONFIG_FILE}`;
/** Each is looked for in the sources, and a longer list helps nobody. */
const MOST_PROBLEMS = 50;
const ENCODINGS = ["utf-8", "utf-16le", "utf-16be"];

/** What stops these files from being written: each credential in them, and each archive that cannot be searched. */
export function leaksIn(files: readonly OutputFile[], crews: readonly CrewModel[]): Problem[] {
  const notSecrets = notSecretsOf(crews);
  const problems = new Map<string, Problem>();
  const decoders = ENCODINGS.map((encoding) => new TextDecoder(encoding));
  // Any text in UTF-16 that could hold a credential has zeros in it.
  const readingsOf = (bytes: Uint8Array): string[] =>
    decoders.slice(0, bytes.includes(0) ? undefined : 1).map((decoder) => decoder.decode(bytes));
  // A target may pack the same entries in several ways.
  const searched = new Set<OutputFile["entries"]>();
  for (const file of files) {
    const entries = file.entries && searched.has(file.entries) ? [] : file.entries;
    if (entries?.length) searched.add(entries);
    for (const { path, bytes, sealed } of contentsOf(file.path, file.bytes, entries)) {
      const place = path.toReversed().join(" in ");
      const name = path.at(-1)?.split("/").at(-1) ?? "";
      if (sealed && !notSecrets.includes(name)) {
        const help = `pack it as zip or tar.gz, or list ${quote(name)} under "notSecrets" in ${CONFIG_FILE}`;
        problems.set(`sealed ${name}`, { message: `${place} cannot be searched for credentials: ${sealed}`, help });
      }
      for (const secret of undeclaredSecrets([place, ...readingsOf(bytes)].flatMap(findSecretsInFile), notSecrets)) {
        if (problems.size >= MOST_PROBLEMS) break;
        if (problems.has(secret.value)) continue;
        const message = `${redactSecrets(place)} would hold what looks like ${secret.kind}`;
        problems.set(secret.value, { at: sourceOfSecret(secret, crews), message, help: HELP });
      }
    }
  }
  return [...problems.values()];
}

/** Why a prompt may not be shown, if it holds a credential. */
export function leakInPrompt(text: string, crews: readonly CrewModel[]): string | undefined {
  const [secret] = undeclaredSecrets(findSecretsInFile(text), notSecretsOf(crews));
  return secret && `it holds what looks like ${secret.kind}; ${HELP}`;
}

function notSecretsOf(crews: readonly CrewModel[]): string[] {
  return [...new Set(crews.map(({ view }) => view))].flatMap(({ environment }) => environment.config.notSecrets ?? []);
}

function sourceOfSecret({ value }: Secret, crews: readonly CrewModel[]): Location | undefined {
  const files = new Set(
    crews.flatMap(({ skills, agents, modules, surroundings, others }) =>
      [...skills, ...agents, ...modules, ...surroundings, ...others].map(({ file }) => file),
    ),
  );
  for (const file of files) {
    const start = file.text.indexOf(value);
    if (start >= 0) return { file, start, end: start + value.length };
  }
  return undefined;
}
