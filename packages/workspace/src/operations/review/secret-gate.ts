// Nothing is sent, or printed for sending, that holds a credential. No level or ignore comment changes that.

import { CONFIG_FILE, locate, type SourceFile } from "@adl/model";
import { findSecretsInFile, undeclaredSecrets, type Secret } from "@adl/secrets";
import { getOrCompute } from "@adl/util";
import { UsageError } from "../../files/errors.ts";
import { SourceMap } from "../../files/source-map.ts";
import { audienceOf } from "./request.ts";
import type { Subject, Subjects } from "./subjects.ts";

const MOST_PLACES = 10;

export function refuseSecrets(all: Subjects, subjects: readonly Subject[], cwd: string): void {
  const { notSecrets } = all.input.project.environment.config;
  const secretsIn = (text: string): Secret[] => undeclaredSecrets(findSecretsInFile(text), notSecrets);
  const sent = [...new Set(subjects.flatMap((subject) => [subject, ...subject.joins]))];
  const byFile = new Map<SourceFile, Secret[]>();
  const sourceMap = new SourceMap(cwd);
  const places = [...new Set(sent.flatMap(({ holds }) => [...holds]))].flatMap((source) => {
    const { text } = source.content;
    // The name that gives a value away may stand elsewhere in its file.
    const named = getOrCompute(byFile, source.file, () => secretsIn(source.file.text))
      .map((secret) => ({ ...secret, start: text.indexOf(secret.value) }))
      .filter(({ start }) => start >= 0);
    return [...secretsIn(text), ...named].map(({ start, kind }) => {
      const file = sourceMap.show(source.file);
      return `${file.name}:${file.rangeOf(locate(source, { start, end: start })).line}: this looks like ${kind}`;
    });
  });
  for (const subject of sent)
    for (const { kind } of secretsIn(audienceOf(all, [{ ...subject, joins: [] }]).join("\n")))
      places.push(`the name or the tools of ${subject.key} hold what looks like ${kind}`);
  if (places.length === 0) return;
  const help = `Remove each, or list a harmless value under "notSecrets" in ${CONFIG_FILE}.`;
  throw new UsageError(
    ["nothing is sent, since a prompt holds a credential", ...[...new Set(places)].slice(0, MOST_PLACES), help].join(
      "\n",
    ),
  );
}
