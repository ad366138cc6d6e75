// Divides what a target has made among the crews and projects that it was made from.

import type { OutputFile } from "@adl/compiler";
import { type CrewModel } from "@adl/model";
import { appendTo } from "@adl/util";
import { absolutePath, relativePath } from "../files/paths.ts";
import type { IndexShare, RecordedBuild } from "../projects/build-record.ts";
import type { NewBuild } from "./plan.ts";
import type { BuildInput, CrewSources } from "./sources.ts";

type Share = IndexShare & { readonly items: Map<string, string> };

/** One target's output for some sources. */
export interface Compiled {
  readonly files: readonly OutputFile[];
  readonly sources: readonly CrewSources[];
  /** The only agents that were emitted, if there was such a limit. */
  readonly agents: ReadonlySet<string> | undefined;
}

/**
 * The builds that take the place of `replaced`. `whole` is `asked` with the rest of their sources. The rest's files stay
 * as they are, unless a file holds both, or one of them has come or gone.
 */
export function newBuildsOf(
  target: string,
  asked: Compiled,
  whole: Compiled,
  replaced: readonly RecordedBuild[],
): NewBuild[] {
  const kept = keptOf(asked, whole, replaced);
  const ownerOf = ownersAmong(whole.sources);
  const files = new Map<CrewSources | undefined, OutputFile[]>();
  const indexes = new Map<CrewSources | undefined, Map<string, Share>>();
  for (const file of whole.files) {
    const { path, index, crews } = file;
    if (!index) for (const owner of new Set(crews.map(ownerOf))) appendTo(files, owner, file);
    else
      for (const { crew, key, text } of index.items) {
        const shares = indexes.get(ownerOf(crew)) ?? new Map<string, Share>();
        const share = shares.get(path) ?? { head: index.head, tail: index.tail, items: new Map<string, string>() };
        share.items.set(key, kept.items.get(`${path}\0${key}`) ?? text);
        indexes.set(ownerOf(crew), shares.set(path, share));
      }
  }

  // What has no crew and no files of its own was built with the only named crew, even if that is another project's.
  const loose = whole.sources.filter((each) => each.crew === "" && !files.has(each));
  return whole.sources.map((owner) => {
    const { project, crew, sources, models, input } = owner;
    const own = files.get(owner) ?? [];
    const agents = models.flatMap((model) => model.agents.map(({ name }) => name));
    const rootOf = (each: BuildInput): string => each.project.environment.root;
    const joined = (crew === "" ? [] : loose).flatMap((each) =>
      [...each.sources].map(
        ([key, path]) => [key, relativePath(rootOf(input), absolutePath(rootOf(each.input), path))] as const,
      ),
    );
    return {
      project,
      target,
      crew,
      sources: new Map([...joined, ...sources]),
      omittedAgents: agents.filter((name) => whole.agents?.has(name) === false),
      files: own.filter(({ path }) => !kept.files.has(path)),
      kept: new Map(own.flatMap(({ path }) => (kept.files.has(path) ? [[path, kept.files.get(path) ?? ""]] : []))),
      indexes: indexes.get(owner) ?? new Map(),
    };
  });
}

/** A target is given copies of the crews, which share their project's environment. */
function ownersAmong(sources: readonly CrewSources[]): (crew: CrewModel) => CrewSources | undefined {
  const byName = new Map<string, Map<object, CrewSources>>();
  for (const each of sources)
    byName.set(
      each.crew,
      (byName.get(each.crew) ?? new Map<object, CrewSources>()).set(each.input.project.environment, each),
    );
  return ({ name, view }) => byName.get(name)?.get(view.environment);
}

/** The recorded hashes of the rest's files and texts of its index items, if they can stay as they are. */
function keptOf(
  asked: Compiled,
  whole: Compiled,
  replaced: readonly RecordedBuild[],
): Record<"files" | "items", ReadonlyMap<string, string>> {
  const nothing = { files: new Map<string, string>(), items: new Map<string, string>() };
  if (asked === whole) return nothing;
  const files = new Map(replaced.flatMap((build) => [...build.files]));
  const askedFiles = new Map(asked.files.map((file) => [file.path, file]));
  const made = new Set(whole.files.map(({ path }) => path));
  const canStay =
    [...files.keys(), ...askedFiles.keys()].every((path) => made.has(path)) &&
    whole.files.every(({ path, hash, index }) => {
      const narrow = askedFiles.get(path);
      return index !== undefined || (narrow ? narrow.hash === hash : files.has(path));
    });
  if (!canStay) return nothing;
  const items = new Map<string, string>();
  for (const [path, share] of replaced.flatMap(({ indexes }) => [...indexes]))
    for (const [key, text] of share.items) items.set(`${path}\0${key}`, text);
  for (const { path, index } of asked.files) {
    files.delete(path);
    for (const { key } of index?.items ?? []) items.delete(`${path}\0${key}`);
  }
  return { files, items };
}
