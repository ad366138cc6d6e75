// What one side of a comparison has made of each file: whether it counts, and whether an entry of the report comes from it.

import type { Project } from "@adl/checker";
import type { Comparison } from "@adl/compiler";
import { fileKindOf, fileNameOf, folderOf, isWithin, joinPath, type Resource, type Skill } from "@adl/model";
import { LineIndex } from "@adl/parser";
import { addTo, getOrCompute } from "@adl/util";
import { AROUND_VALUE, writtenPathOf } from "../../files/helm.ts";
import { ancestorsOf, childOf, relativePath } from "../../files/paths.ts";
import { readSourceFile } from "../../files/read.ts";
import { BUILD_RECORD, recordedFiles } from "../../projects/build-record.ts";
import { kustomizationsOf } from "../../projects/kustomizations.ts";
import { sourcePathsOf } from "../../projects/kustomized.ts";
import type { LoadedProject } from "../../projects/loaded-project.ts";
import type { RenderedSelection } from "../../projects/rendered.ts";
import { CHART_FILE, SKILL_FILE } from "../../projects/scope.ts";
import { bundleOf } from "../compile.ts";
import type { Side } from "./side.ts";

/** Why a file counts. */
export type Role = "built" | "helm" | "kustomize" | "read" | "held" | "link";

/** What Helm reads of any chart. */
const CHART_PART =
  /^(?:(?:templates|charts)\/|(?:Chart\.|requirements\.|\.helmignore$|[^/]*values[^/]*\.(?:ya?ml|json)$))/;
const ABOUT_CHART = /^(?:\.|(?:README|LICEN[CS]E|CHANGELOG)[^/]*$)/i;

function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** All paths are real ones. */
export class Ledger {
  /** An entry of the report comes from these. */
  readonly explained = new Set<string>();
  /** These go into a prompt that could not be compared. */
  readonly unknown = new Set<string>();
  private readonly roles = new Map<string, Role>();
  private readonly skillFolders = new Set<string>();
  /** The skills that have a folder, each with whether the command's paths bear on it. */
  private readonly skills = new Map<Skill, boolean>();
  private linked: (readonly [target: string, isAsked: boolean])[] | undefined;
  /** The resources that were compared, by the file in which they are written. */
  private readonly compared = new Map<string, Set<Resource>>();
  /** The projects that Helm or kustomize has made from each file, or from each chart's folder. */
  private readonly renderings = new Map<string, Set<RenderedSelection>>();
  private readonly outputs = new Map<RenderedSelection, string>();
  private readonly records = new Map<string, ReadonlySet<string>>();
  private readonly projects: readonly LoadedProject[];

  constructor(
    private readonly side: Side,
    { compared, rules, unknown }: Comparison,
    values: readonly string[],
  ) {
    const { inputs } = side.loaded;
    const realOf = ({ file }: Pick<Resource, "file">): string => side.realPathOf(writtenPathOf(file));
    this.projects = inputs.flatMap(({ loaded }) => loaded ?? []);
    for (const input of inputs) this.addProject(input, values);
    for (const resource of inputs.flatMap(({ project }) => project.resources)) {
      const isShown = compared.get(resource);
      if (isShown !== undefined || resource.kind === "fragment" || resource.kind === "config-map")
        addTo(this.compared, realOf(resource), resource);
      if (isShown) this.explained.add(realOf(resource));
      if (resource.kind !== "skill" || !resource.hasFolder) continue;
      this.skillFolders.add(side.realPathOf(folderOf(resource.file.path)));
      this.skills.set(resource, isShown !== undefined);
    }
    for (const rule of rules.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()))
      this.explained.add(realOf(rule.at));
    for (const { project, agent } of unknown)
      for (const path of sourcePathsOf(project, agent)) this.unknown.add(side.realPathOf(path));
  }

  /** Nothing for a file that is no concern of ours. */
  roleOf(path: string): Role | undefined {
    if (this.isIgnored(path)) return undefined;
    const folders = [...ancestorsOf(folderOf(path))];
    if (fileNameOf(path) === BUILD_RECORD || folders.some((folder) => this.builtIn(folder).has(path))) return "built";
    const chart = folders.find((folder) => this.renderings.has(folder));
    const isHelms = chart !== undefined && this.isPartOf(chart, relativePath(chart, path));
    const role = this.roles.get(path);
    if (isHelms && (role === undefined || CHART_PART.test(relativePath(chart, path)))) return "helm";
    if (role !== undefined) return role;
    if (folders.some((folder) => this.skillFolders.has(folder))) return "held";
    const { fileSystem } = this.side.workspace;
    const target = fileSystem.lstat(path)?.type === "link" ? fileSystem.realPath(path) : undefined;
    return target !== undefined && [...this.roles.keys()].some((each) => isWithin(target, each)) ? "link" : undefined;
  }

  /** Whether a link leads out of a skill's folder to a file. No build packs it, but a host follows the link. */
  isLinkedTo(path: string, isGiven: boolean): boolean {
    this.linked ??= [...this.skills].flatMap(([skill, isAsked]) =>
      bundleOf(this.side.loaded, skill).escaping.map(
        (link) => [this.side.realPathOf(childOf(folderOf(skill.file.path), link.path)), isAsked] as const,
      ),
    );
    return this.linked.some(([target, isAsked]) => (isAsked || isGiven) && isWithin(target, path));
  }

  isIgnored(path: string): boolean {
    const [owner] = this.projects
      .filter(({ realRoot }) => isWithin(realRoot, path))
      .sort((a, b) => b.root.length - a.root.length);
    return owner?.isIgnoredByConfig(owner.root + path.slice(owner.realRoot.length)) === true;
  }

  /** By its path alone, for a file that cannot be read. */
  mayBeOurs(path: string): boolean {
    const { repositories, options } = this.side.workspace;
    const marks = [SKILL_FILE, "SKILL.adl", CHART_FILE];
    return (
      fileKindOf(options.registry, { root: "/" }, path) !== undefined ||
      [...ancestorsOf(folderOf(path))].some((folder) =>
        marks.some((name) => repositories.trackedFile(childOf(folder, name))),
      )
    );
  }

  holdsResources(path: string): boolean {
    return [...(this.compared.get(path) ?? [])].some(({ kind }) => kind !== "fragment" && kind !== "config-map");
  }

  /** All that was compared of what Helm or kustomize has made with a file's help. */
  outputOf(path: string): string {
    const [inputs = []] = [...ancestorsOf(path)].flatMap((at) =>
      this.renderings.has(at) ? [this.renderings.get(at)] : [],
    );
    const textOf = ({ project }: RenderedSelection): string => {
      const named = new Set(project.resources.flatMap((each) => (each.kind === "agent" ? each.configMaps : [])));
      const counts = ({ kind, name, file }: Resource): boolean =>
        file.origin === "rendered" &&
        (kind === "config-map" ? named.has(name) : kind !== "scenario" && kind !== "unknown");
      return squeezed(
        project.resources
          .filter(counts)
          .map(({ file, extent }) => file.text.slice(extent.start, extent.end))
          .join("\n"),
      );
    };
    return [...inputs].map((input) => getOrCompute(this.outputs, input, () => textOf(input))).join("\n");
  }

  /** Nothing for a file that is not text. */
  linesOf(path: string): string[] | undefined {
    const { fileSystem } = this.side.workspace;
    const { text, unreadable } = readSourceFile(fileSystem, path);
    return unreadable !== undefined && fileSystem.stat(path) ? undefined : text.split(/\r\n?|\n/);
  }

  /** Those of a file's changed lines, from 1, that are in nothing that was compared. */
  unseenLines(path: string, role: Role, lines: readonly string[], changed: readonly number[]): number[] {
    const resources = [...(this.compared.get(path) ?? [])];
    const index = resources[0] && new LineIndex(resources[0].file.text);
    const isCompared = (line: number): boolean => {
      const text = squeezed(lines[line] ?? "");
      if (/^(?:---)?$/.test(text)) return true;
      // A value reaches the output without its key or its quotes.
      if (role === "helm")
        return this.outputOf(path).includes(resources.length > 0 ? text : text.replace(AROUND_VALUE, ""));
      const { start = 0, end = 0 } = index?.lineSpan(line + 1) ?? {};
      return resources.some(
        ({ format, extent }) => format !== "manifest" || (extent.start <= end && start < extent.end),
      );
    };
    return changed.filter((line) => !isCompared(line)).map((line) => line + 1);
  }

  private addProject(input: RenderedSelection, values: readonly string[]): void {
    const { loaded, project, unrendered, kustomized } = input;
    if (!loaded) return;
    const note = (role: Role, paths: Iterable<string>): void => {
      for (const path of paths) this.roles.set(this.side.realPathOf(path), role);
    };
    const written = unrendered ?? project;
    const checked = [...written.paths()].filter((path) => written.checks(path));
    const prompts = written.resources.flatMap((each) =>
      each.kind === "agent" ? sourcePathsOf(written.view, each) : [],
    );
    note("read", [...checked, ...prompts, ...loaded.settings.inputs]);
    const { folder = loaded.root, config } = loaded.settings;
    const valuesFiles = [...values, ...[config.helm?.values ?? []].flat().map((file) => joinPath(folder, file))];
    const hasPrompts =
      checked.length > 0 || project.resources.some(({ kind }) => kind !== "unknown" && kind !== "config-map");
    const opened = [...this.side.opened].filter((path) => hasPrompts && isWithin(loaded.root, path));
    note("read", opened);
    note("helm", valuesFiles);
    note("kustomize", this.kustomizeInputsOf(loaded, written));
    const rendered = kustomized ?? (unrendered && hasPrompts ? [loaded.root, ...valuesFiles] : []);
    for (const path of rendered) addTo(this.renderings, this.side.realPathOf(path), input);
  }

  /** What goes into the kustomizations that deploy something of ours, less the other programs that they deploy beside it. */
  private kustomizeInputsOf(loaded: LoadedProject, written: Project): string[] {
    // A resource that discovery has not read may be ours.
    const isOthers = (path: string): boolean =>
      written.summaryOf(path) !== undefined && !this.roles.has(this.side.realPathOf(path));
    const { registry } = written.environment;
    const apis = registry.hosts.flatMap(({ manifests }) => manifests ?? []);
    const ourWords = apis.flatMap(({ group, readers, otherKinds = [] }) => [group, ...readers.keys(), ...otherKinds]);
    const namesOurs = new RegExp(`\\b(?:${ourWords.join("|")})\\b`);
    // A component has no resources of its own, and another project's overlay may use it.
    const all = kustomizationsOf(loaded).filter(
      ({ resources, inputs }) =>
        resources.size > 0 || [...inputs].some((path) => namesOurs.test(readSourceFile(loaded.fileSystem, path).text)),
    );
    const foreign = all.filter(({ resources }) => resources.size > 0 && [...resources].every(isOthers));
    const theirs = new Set(foreign.flatMap(({ inputs }) => [...inputs]));
    return all.flatMap(({ inputs, resources }) =>
      [...inputs].filter((path) => (resources.has(path) ? !isOthers(path) : !theirs.has(path))),
    );
  }

  /** A template that reads `.Files` may read any of them. */
  private isPartOf(chart: string, path: string): boolean {
    const readsFiles = ({ unrendered }: RenderedSelection): boolean =>
      [...(unrendered?.paths() ?? [])].some((each) => unrendered?.summaryOf(each)?.file.text.includes(".Files"));
    return (
      CHART_PART.test(path) || (!ABOUT_CHART.test(path) && [...(this.renderings.get(chart) ?? [])].some(readsFiles))
    );
  }

  private builtIn(folder: string): ReadonlySet<string> {
    return getOrCompute(this.records, folder, () => {
      const { text } = readSourceFile(this.side.workspace.fileSystem, childOf(folder, BUILD_RECORD));
      return new Set(recordedFiles(text).map(([path]) => childOf(folder, path)));
    });
  }
}
