// Works out the import of one project, in memory. A manifest that would spoil the result stays, and the rest is tried again.

import { expandBody } from "@adl/compiler";
import { STARTER_FOLDERS } from "@adl/hosts";
import {
  CONFIG_FILE,
  CREW_LABEL,
  folderOf,
  isWithin,
  listOf,
  type Location,
  type Module,
  type Resource,
  type Skill,
} from "@adl/model";
import { hasHole, mayEqual, nodeAt, toData } from "@adl/parser";
import { asRecord } from "@adl/util";
import { UsageError } from "../../files/errors.ts";
import { ancestorsOf, relativePath } from "../../files/paths.ts";
import { StagedFileSystem } from "../../files/staged-file-system.ts";
import type { LoadedProject } from "../../projects/loaded-project.ts";
import type { Workspace } from "../../projects/workspace.ts";
import { buildProject } from "../build.ts";
import type { BuildRefused } from "../compile.ts";
import { crewNamesIn } from "../crew-names.ts";
import { valuesFilesOf, type Blocked, type InputOptions } from "../inputs.ts";
import { buildStream } from "../stream.ts";
import { Layout, MustStay, type Move } from "./layout.ts";
import { Examiner, type Movable } from "./movable.ts";
import { ChartProof, differencesBetween, manifestsIn, PROBE, type Manifest } from "./proof.ts";
import { addSetting, keepFromHelm } from "./set-up.ts";
import { extractFragments, sharedBlocksOf, type SharedBlock } from "./shared-blocks.ts";

export interface ImportOptions extends InputOptions {
  /** Make a fragment of each block that several sources share. */
  readonly fragments?: boolean;
}

export interface Attempt {
  readonly staged: StagedFileSystem;
  readonly moves: readonly Move[];
  readonly stubs: ReadonlyMap<Move, string>;
  readonly shared: readonly (SharedBlock & { readonly fragment: string | undefined })[];
  readonly notes: readonly string[];
}

export class ProjectImport {
  /** The manifests that stay, each with the reason. */
  readonly left = new Map<Resource, string>();
  private readonly examiner: Examiner;
  private readonly movables: Movable[] = [];
  private readonly root: string;
  private proof: ChartProof | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly loaded: LoadedProject,
    private readonly paths: ReadonlySet<string>,
    private readonly options: ImportOptions,
  ) {
    const { resources } = loaded.project;
    // A project that nothing marks may be a whole repository, of which the user works in one folder.
    const { cwd } = workspace;
    const isHere = !loaded.isMarked && isWithin(loaded.root, cwd) && [...paths].every((path) => isWithin(cwd, path));
    this.root = isHere ? cwd : loaded.root;
    this.examiner = new Examiner(loaded);
    for (const resource of resources) {
      const kind = resource.kind === "unknown" && !resource.copy ? resource.mayBe : resource.kind;
      if (resource.format !== "manifest" || (kind !== "skill" && kind !== "module") || !paths.has(resource.file.path))
        continue;
      // The template that prints such an item is in the report.
      if (resource.kind === "module" && resource.typeName === undefined) continue;
      const found = this.examiner.examine(resource);
      if (typeof found === "string") this.left.set(resource, found);
      else this.movables.push(found);
    }
  }

  async plan(): Promise<Attempt | Blocked> {
    const { workspace, loaded, movables, options, left } = this;
    const values = valuesFilesOf(workspace, options);
    this.proof =
      this.examiner.isChart && movables.length > 0
        ? new ChartProof(workspace, loaded, movables, { ...options, values })
        : undefined;
    const rendered = (await this.proof?.before()) ?? [];
    const here = new Set([...loaded.project.paths()].filter((path) => loaded.isMarked || isWithin(this.root, path)));
    const crews = crewNamesIn(loaded, rendered.flatMap(crewOf), here);
    const probes = new Map(
      rendered
        .toReversed()
        .flatMap((each) => (each.kind === PROBE ? [[asRecord(each.metadata)?.name, each.spec]] : [])),
    );
    let moves = movables.flatMap((movable, at): Move[] => {
      const { resource, chart, name } = movable;
      const written = nodeAt(resource.document, "spec");
      const spec = asRecord(chart === undefined ? written && toData(written) : probes.get(String(at)));
      if (typeof spec?.content !== "string") left.set(resource, "these values do not give it a text");
      const made = rendered.find(
        (each) => each.kind === resource.typeName && mayEqual(resource.name, String(asRecord(each.metadata)?.name)),
      );
      const label = resource.crew?.text;
      const crew = label !== undefined && hasHole(label) ? ((made && crewOf(made)[0]) ?? crews[0]) : label;
      // Where several crews share a project that nothing marks, a name means its nearest definition.
      const home = chart ?? (loaded.isMarked || crews.length < 2 ? this.root : folderOf(resource.file.path));
      return spec ? [{ ...movable, spec, crew, path: `${home}/${STARTER_FOLDERS[resource.kind]}/${name}.adl` }] : [];
    });
    for (;;) {
      moves = moves.filter(({ resource }) => !left.has(resource));
      try {
        refuseSplitPieces(moves);
        // The configuration's crew would be a label on each module, and plain manifests often give them none.
        const suitsAll = crews.length === 1 && (this.examiner.isChart || moves.every(({ crew }) => crew));
        return await this.attempt(moves, options.crew ?? (suitsAll ? crews[0] : undefined));
      } catch (error) {
        if (!(error instanceof MustStay)) throw error;
        for (const [resource, reason] of error.reasons) left.set(resource, reason);
      }
    }
  }

  private async attempt(moves: readonly Move[], onlyCrew: string | undefined): Promise<Attempt | Blocked> {
    const { loaded, examiner, root } = this;
    const staged = new StagedFileSystem(loaded.fileSystem);
    const { crew, command } = moves.length > 0 ? this.configure(staged, onlyCrew) : {};
    const layout = new Layout(staged, loaded, examiner, crew);
    if (moves.length > 0) layout.write(moves);
    const shared = this.share(staged);
    const attempt = { staged, moves, stubs: layout.stubs, shared, notes: [] };
    if (moves.length === 0) return attempt;
    const folders = new Set(moves.flatMap(({ path }) => [...ancestorsOf(folderOf(path))]));
    const obstacle = [...folders].find((folder) => loaded.fileSystem.stat(folder)?.type === "file");
    if (obstacle !== undefined)
      throw new UsageError(`${relativePath(root, obstacle)} is a file, and the sources need a folder there; rename it`);

    const after = this.workspace.with({ fileSystem: staged });
    const { project } = after.projectAt(loaded);
    const unread = moves.flatMap(({ resource, path }) =>
      project.summaryOf(path)
        ? []
        : [[resource, `${relativePath(root, path)} would be ignored, by git or the configuration`] as const],
    );
    if (unread.length > 0) throw new MustStay(new Map(unread));
    if (examiner.isChart) keepFromHelm(staged, loaded.fileSystem, root, (folder) => examiner.namesFolder(folder));
    const built = await (examiner.isChart
      ? buildProject(after, [root], { target: "helm", out: root })
      : buildStream(after, [root], {}));
    if ("errors" in built || "problems" in built) return stopAt(built, moves);
    const stubs = new Map([...layout.stubs].map(([{ resource }, line]) => [resource, line]));
    const differences =
      (await this.proof?.differences(staged, stubs)) ??
      (await this.streamDifferences(moves, "text" in built ? built.text : ""));
    this.refuseDifferences(differences, moves);
    const tried = [...(this.proof?.files ?? [])].sort();
    const notes = examiner.isChart
      ? [
          `Helm renders the same manifests as before${tried.length > 0 ? `, also with ${listOf(tried)}` : ""}.`,
          `After each edit of a source, run: ${command}`,
        ]
      : [
          "adl build makes the same manifests as before.",
          `From now on, deploy the crew with: ${this.buildCommand} -o - | kubectl apply -f -`,
          "That leaves out other APIs' resources, such as Secrets and Roles; apply those as before.",
        ];
    return { ...attempt, notes };
  }

  private get buildCommand(): string {
    return this.root === this.workspace.cwd ? "adl build" : `adl build ${relativePath(this.workspace.cwd, this.root)}`;
  }

  /** Gives the configuration's crew from now on, and the command that builds a chart's sources. */
  private configure(
    staged: StagedFileSystem,
    onlyCrew: string | undefined,
  ): { crew?: string | undefined; command?: string } {
    const { workspace, root, examiner } = this;
    const { config, folder = root, path = `${root}/${CONFIG_FILE}` } = this.loaded.settings;
    // One that other projects share is not this one's to change, and a new one must not cut this project in two.
    const { isMarked, project } = this.loaded;
    const isOwn =
      isWithin(folder, root) &&
      (isMarked || project.resources.every(({ file, kind }) => kind === "unknown" || isWithin(root, file.path))) &&
      ((examiner.isChart && folder === root) ||
        workspace.select([folder]).every(({ loaded, paths }) => paths.length === 0 || loaded === this.loaded));
    const crew = config.crew ?? (isOwn ? onlyCrew : undefined);
    const setsTarget = examiner.isChart && isOwn && config.targets?.helm === undefined;
    if (setsTarget) addSetting(staged, path, "helm", relativePath(folder, root), "targets");
    if (crew !== config.crew) addSetting(staged, path, "crew", crew);
    const chart = relativePath(workspace.cwd, root);
    const isConfigured = setsTarget || config.targets?.helm === relativePath(folder, root);
    return {
      crew,
      command: isConfigured ? this.buildCommand : `adl build ${chart} --target helm -o ${chart}`,
    };
  }

  /** The sources that were there already count too, so that a second import can make the fragments. */
  private share(staged: StagedFileSystem): Attempt["shared"] {
    const textsOf = (): Map<Skill | Module, string> => {
      const project = this.workspace.with({ fileSystem: staged }).projectAt(this.loaded).project;
      const isChosen = (path: string): boolean => this.paths.has(path) || !this.loaded.fileSystem.stat(path);
      const sources = project.resources.filter((each) => each.kind === "skill" || each.kind === "module");
      return new Map(
        sources.flatMap((each) =>
          each.format !== "skill-md" && isChosen(each.file.path) ? [[each, expandBody(project.view, each.body)]] : [],
        ),
      );
    };
    const before = textsOf();
    const blocks = sharedBlocksOf([...before.keys()]);
    const fragments = this.options.fragments ? extractFragments(staged, `${this.root}/fragments`, blocks) : [];
    const after = fragments.length > 0 ? [...textsOf().values()] : undefined;
    const [changed] = [...before].find(([, text], at) => after && after[at] !== text) ?? [];
    if (changed)
      throw new UsageError(
        `fragments would change the text of ${changed.name}, so nothing was written; leave out --fragments`,
      );
    return blocks.map((block, at) => ({ ...block, fragment: fragments[at] }));
  }

  private async streamDifferences(moves: readonly Move[], text: string): Promise<string[]> {
    const before = await buildStream(this.workspace, [this.root], {});
    if ("text" in before) return differencesBetween(manifestsIn(before.text), manifestsIn(text));
    const deployed = new Set(
      manifestsIn(text).flatMap(({ kind, metadata }) => (kind === "Skill" ? asRecord(metadata)?.name : [])),
    );
    const joining = this.loaded.project.resources.flatMap(({ kind, format, crew, name }) =>
      kind === "skill" && format !== "manifest" && !crew && deployed.has(name) ? name : [],
    );
    if (joining.length > 0 && this.options.crew === undefined)
      throw new UsageError(
        `these skills have no crew, and would be deployed from now on: ${listOf(joining)}; pass --crew NAME if they should be, or list them under kubemoot.exclude in ${CONFIG_FILE}`,
      );
    // Modules that no crew had could not be built, so each is held to its own manifest.
    const written = moves.flatMap<Manifest>(
      ({ resource: { document } }) => (document && asRecord(toData(document))) ?? [],
    );
    const isMoved = (field: string): boolean =>
      moves.some(({ resource }) => field.startsWith(`${resource.typeName} ${resource.name}:`));
    return differencesBetween(written, manifestsIn(text)).filter(isMoved);
  }

  private refuseDifferences(differences: readonly string[], moves: readonly Move[]): void {
    const reasons = new Map<Move["resource"], string>();
    for (const difference of differences) {
      const [, kind, name = "", field] = /^(\S+) (.*?): \.(.*)/s.exec(difference) ?? [];
      const isIt = ({ resource }: Move): boolean =>
        kind === PROBE
          ? this.movables[Number(name)]?.resource === resource
          : resource.typeName === kind && mayEqual(resource.name, name);
      const isText = this.examiner.isChart && field === "spec.content";
      const advice = isText ? "; look for blanks at its end, or a .helmignore that hides adl/" : "";
      for (const { resource } of moves.filter(isIt)) reasons.set(resource, `its ${field} would change${advice}`);
    }
    if (reasons.size > 0) throw new MustStay(reasons);
    if (differences.length === 0) return;
    const advice = "If the chart has sources already, run adl build first.";
    throw new UsageError(
      [
        "these fields would change, so nothing was written",
        ...differences.slice(0, 10).map((each) => `  ${each}`),
        advice,
      ].join("\n"),
    );
  }
}

function crewOf({ kind, metadata }: Manifest): string[] {
  const crew = kind === "Crew" ? asRecord(metadata)?.name : asRecord(asRecord(metadata)?.labels)?.[CREW_LABEL];
  return typeof crew === "string" ? [crew] : [];
}

/** A file or a named template can leave the chart only with all that print it, or its text would be in two places. */
function refuseSplitPieces(moves: readonly Move[]): void {
  const printed = moves.flatMap(({ pieces }) => pieces);
  const reasons = moves.flatMap(({ resource, pieces }) => {
    const split = pieces.find((piece) => printed.filter((each) => each === piece).length < piece.uses);
    return split ? [[resource, `it prints ${split.title}, which a template that stays uses too`] as const] : [];
  });
  if (reasons.length > 0) throw new MustStay(new Map(reasons));
}

/** A build that a new source stops would have to be mended before each later edit, so its manifest stays. */
function stopAt(built: Blocked | BuildRefused, moves: readonly Move[]): Blocked {
  const faults: { at?: Location | undefined; message: string }[] =
    "errors" in built ? built.errors.map((error) => ({ at: error, message: error.message })) : [...built.problems];
  const reasons = faults.flatMap(({ at, message }) =>
    moves
      .filter(
        ({ path, pieces }) =>
          at?.file.path === path || pieces.some(({ name }) => at?.file.path.endsWith(`/fragments/${name}.adl`)),
      )
      .map(({ resource }) => [resource, `as a source it would not build: ${message}`] as const),
  );
  const lacksCrew = "problems" in built && built.problems.some(({ help }) => help?.includes("--crew"));
  if (reasons.length > 0 && !lacksCrew) throw new MustStay(new Map(reasons));
  if ("errors" in built) return built;
  throw new UsageError(built.problems.map(({ message, help }) => (help ? `${message}; ${help}` : message)).join("\n"));
}
