// Shows that an import deploys what was deployed before. For a chart, Helm renders both sides.

import { fileNameOf } from "@adl/model";
import { parseYamlStream, sliceOf, toData } from "@adl/parser";
import { asRecord } from "@adl/util";
import { renderingCopies } from "../../files/copies.ts";
import { UsageError } from "../../files/errors.ts";
import { isFolderAt, type FileSystem } from "../../files/file-system.ts";
import { HELM_INSTALL_PAGE, HelmError, type HelmOptions } from "../../files/helm.ts";
import { StagedFileSystem } from "../../files/staged-file-system.ts";
import { apisOfCluster } from "../../projects/cluster.ts";
import type { LoadedProject } from "../../projects/loaded-project.ts";
import { helmOptionsOf } from "../../projects/rendered.ts";
import type { Workspace } from "../../projects/workspace.ts";
import type { Movable } from "./movable.ts";

export type Manifest = Readonly<Record<string, unknown>>;

export function manifestsIn(text: string): Manifest[] {
  return [...parseYamlStream(text, undefined)].flatMap<Manifest>(({ root, problems, text: unread }) =>
    root ? (asRecord(toData(root)) ?? []) : problems.length > 0 ? { kind: unread } : [],
  );
}

const nameOf = ({ kind, metadata }: Manifest): string => `${String(kind)} ${String(asRecord(metadata)?.name)}`;

/** Each field whose value is not the same on both sides, as `Kind name: .path`. An empty mapping is the same as none. */
export function differencesBetween(before: readonly Manifest[], after: readonly Manifest[]): string[] {
  const counts = new Map<string, number>();
  const count = (value: unknown, path: string, step: number): void => {
    if (typeof value === "object")
      for (const [key, inner] of Object.entries(value ?? {})) count(inner, `${path}.${key}`, step);
    else counts.set(`${path}\0${JSON.stringify(value)}`, (counts.get(`${path}\0${JSON.stringify(value)}`) ?? 0) + step);
  };
  for (const manifest of before) count(manifest, `${nameOf(manifest)}: `, 1);
  for (const manifest of after) count(manifest, `${nameOf(manifest)}: `, -1);
  return [
    ...new Set([...counts].flatMap(([field, surplus]) => (surplus === 0 ? [] : field.slice(0, field.indexOf("\0"))))),
  ];
}

function refuse(error: unknown): never {
  throw error instanceof HelmError
    ? new UsageError(
        `Helm could not render the chart once it is imported, so nothing was written\n${error.output ?? ""}`,
      )
    : error;
}

export const PROBE = "AdlProbe";

/**
 * The values may turn a manifest off, so each text is also rendered in a probe: a manifest with no condition, which has
 * only that text's lines. It exists only in the copy of the chart that Helm is given.
 */
export class ChartProof {
  /** With the given values, and then with each other values file of the chart. */
  private readonly runs: readonly HelmOptions[];
  private readonly earlier = new Map<HelmOptions, Promise<Manifest[]>>();
  /** The values files that were tried besides. */
  readonly files = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly loaded: LoadedProject,
    private readonly movables: readonly Movable[],
    given: HelmOptions,
  ) {
    const { root, fileSystem } = loaded;
    const options = { ...helmOptionsOf(loaded, given), apiVersions: apisOfCluster(loaded) };
    const filesIn = (folder: string, pattern: RegExp): string[] =>
      isFolderAt(fileSystem, folder)
        ? fileSystem.list(folder).flatMap(({ name }) => (pattern.test(name) ? `${folder}/${name}` : []))
        : [];
    const others = [...filesIn(root, /^(?!values\.yaml$).*values.*\.ya?ml$/), ...filesIn(`${root}/ci`, /\.ya?ml$/)];
    this.runs = [options, ...others.map((file) => ({ ...options, values: [...(options.values ?? []), file] }))];
    for (const run of this.runs) this.earlier.set(run, this.renderEarlier(run));
  }

  /** What Helm renders today, with the given values first. */
  async before(): Promise<Manifest[]> {
    return (await Promise.all(this.earlier.values())).flat();
  }

  /** `stubs` has the line that stands for each text which is now included. */
  async differences(staged: FileSystem, stubs: ReadonlyMap<Movable["resource"], string>): Promise<string[]> {
    const probed = new Set(this.movables.flatMap(({ resource }, at) => (stubs.has(resource) ? `${PROBE} ${at}` : [])));
    const counts = (manifest: Manifest): boolean => manifest.kind !== PROBE || probed.has(nameOf(manifest));
    const found = [...this.earlier].map(async ([run, rendering]) => {
      const before = (await rendering).filter(counts);
      if (before.length === 0) return [];
      if (run !== this.runs[0]) this.files.add(fileNameOf(run.values?.at(-1) ?? ""));
      const differences = differencesBetween(
        before,
        await this.render(staged, run, ({ resource }) => stubs.get(resource)).catch(refuse),
      );
      // A random password or a date differs each time.
      const unstable =
        differences.length > 0 ? differencesBetween(before, (await this.renderEarlier(run)).filter(counts)) : [];
      return differences.filter((field) => !unstable.includes(field));
    });
    return [...new Set((await Promise.all(found)).flat())];
  }

  private renderEarlier(run: HelmOptions): Promise<Manifest[]> {
    const linesOf = ({ holder, fields }: Movable): string =>
      fields.map((field) => sliceOf(holder.text, field)).join("");
    return this.render(this.loaded.fileSystem, run, linesOf).catch((error: unknown) => {
      if (error instanceof HelmError && error.output === undefined)
        throw new UsageError(
          `an import runs Helm to show that the chart stays the same, but helm is not on the PATH; install it (${HELM_INSTALL_PAGE})`,
        );
      // A file that only looks like values, or that needs another, proves nothing.
      if (run === this.runs[0] || !(error instanceof HelmError)) throw error;
      return [];
    });
  }

  private async render(
    files: FileSystem,
    run: HelmOptions,
    specOf: (movable: Movable) => string | undefined,
  ): Promise<Manifest[]> {
    const { workspace, loaded } = this;
    const probes = new Map<string, string>();
    for (const [at, movable] of this.movables.entries()) {
      // The values may turn a whole subchart off, but only its own templates can read its files.
      const path = `${movable.pieces.length > 0 ? movable.chart : loaded.root}/templates/adl-probes.yaml`;
      const spec = specOf(movable);
      if (spec !== undefined)
        probes.set(
          path,
          `${probes.get(path) ?? ""}\n---\napiVersion: v1\nkind: ${PROBE}\nmetadata: { name: "${at}" }\nspec:\n${spec}\n`,
        );
    }
    const copy = new StagedFileSystem(files);
    for (const [path, text] of probes) copy.replaceFile(path, text);
    const rendered = await renderingCopies(copy, workspace).renderChart(loaded.root, run, workspace.cwd);
    return rendered.flatMap(({ text }) => manifestsIn(text));
  }
}
