import { closeTo, listOf, quote, type Diagnostic, type Resource } from "@adl/checker";
import { blockingErrors, crewsOf, resourcesOf, type CrewModel, type Input } from "@adl/compiler";
import {
  absolutePath,
  atTemplates,
  DEFAULT_NAMESPACE,
  relativePath,
  renderSelection,
  statOf,
  UsageError,
  type RenderedSelection,
  type Selection,
  type Workspace,
  type WorkspaceOptions,
} from "@adl/workspace";
import type { CompileOptions } from "../commands/compile-options.ts";
import { openWorkspace, readStandardInput } from "../inputs.ts";
import { EXIT, printAside, usesColour } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { prettyDiagnostics } from "../reports/pretty.ts";

export interface Loaded {
  readonly cwd: string;
  readonly inputs: readonly (RenderedSelection & Input)[];
  /** Only the one that `--crew` names, if it is given. */
  readonly crews: readonly CrewModel[];
  readonly allCrews: readonly CrewModel[];
}

/** Reads what the paths select. With `renders`, charts go through Helm. */
export async function load(
  given: readonly string[],
  options: CompileOptions,
  renders = true,
  place: Partial<WorkspaceOptions> = {},
): Promise<Loaded> {
  const workspace = openWorkspace(options, { ...place, keepsDocuments: true });
  const { cwd } = workspace;
  const values = (options.values ?? []).map((file) => {
    if (!statOf(absolutePath(cwd, file))) throw new UsageError(`${file}: no such values file`);
    return absolutePath(cwd, file);
  });
  const inputs: (RenderedSelection & Input)[] = [];
  for (const selection of select(workspace, given)) {
    const rendered: RenderedSelection = renders
      ? await renderSelection(workspace, selection, { ...options, values })
      : selection;
    const namespace = options.namespace ?? selection.project.environment.config.helm?.namespace;
    const standInNamespace = rendered.unrendered && namespace === undefined ? DEFAULT_NAMESPACE : undefined;
    inputs.push({ ...rendered, namespace, standInNamespace });
  }
  if (
    inputs.every(({ paths }) => paths.length === 0) &&
    (given.length === 0 || given.some((path) => statOf(absolutePath(cwd, path))?.isDirectory()))
  )
    throw new UsageError(`found no ADL, SKILL.md, or Kubemoot, kagent or Kiro files in ${given.join(", ") || "."}`);
  if (renders && (options.values ?? options.set) && !inputs.some(({ unrendered }) => unrendered))
    printAside("note: there is no chart to render, so -f and --set have no effect\n");
  const all = inputs.flatMap((input) => crewsOf(input, options.crew));
  const crews = all.filter(({ name }) => name === (options.crew ?? name));
  if (renders) for (const crew of crews) refuseTransformed(crew, cwd);
  return { cwd, inputs, crews, allCrews: all };
}

function select(workspace: Workspace, given: readonly string[]): Selection[] {
  const found = workspace.select(given.length > 0 ? given.filter((path) => path !== "-") : ["."]);
  // A chart may list the folder around it under `sources`, and is then the one that builds them.
  const borrowed = new Set(
    found.flatMap(({ loaded, paths }) =>
      paths.filter((path) => loaded && relativePath(loaded.root, path).startsWith("../")),
    ),
  );
  const isLent = ({ loaded, paths }: Selection): boolean =>
    !loaded?.sourceFolders.length && paths.every((path) => borrowed.has(path));
  // That also passes over a chart that holds only an earlier build's output, unless it is all there is.
  const own = found.filter((selection) => !isLent(selection));
  const stdin = given.includes("-") ? [workspace.selectStream([readStandardInput(workspace)])] : [];
  return [...(own.length > 0 ? own : found), ...stdin];
}

function refuseTransformed(crew: CrewModel, cwd: string): void {
  for (const { file } of resourcesOf(crew)) {
    const overlay = crew.view.environment.overlays.of(file.path);
    if (!overlay?.isTransformed) continue;
    const root = relativePath(cwd, overlay.roots[0] ?? cwd);
    throw new UsageError(
      `a kustomization patches or renames what is in ${relativePath(cwd, file.path)}, so only kustomize knows the result; pipe in the output of "kustomize build ${root}" and give - as the path`,
    );
  }
}

/** The errors in what is needed, each once. */
export function errorsIn({ inputs }: Loaded, needed: readonly Resource[]): Diagnostic[] {
  const errors = inputs.flatMap((input) => {
    const own = needed.filter(({ file }) => input.project.summaryOf(file.path)?.file === file);
    return atTemplates(input, blockingErrors(input, own));
  });
  return [...new Map(errors.map((error) => [`${error.file.path}:${error.start}:${error.message}`, error])).values()];
}

/** Prints the errors, if there are any, and says whether there were. */
export function stopsAt(errors: readonly Diagnostic[], cwd: string, consequence: string): boolean {
  if (errors.length === 0) return false;
  printAside(
    `${prettyDiagnostics(errors, cwd, usesColour("stderr"))}Found ${counted(errors.length, "error")}; ${consequence}.\n`,
  );
  process.exitCode = EXIT.findings;
  return true;
}

export function noSuch(kind: string, name: string, known: readonly string[]): UsageError {
  const names = [...new Set(known)];
  const meant = closeTo(name, names);
  const advice = meant
    ? `did you mean ${quote(meant)}?`
    : names.length > 0
      ? `the inputs have ${listOf(names)}`
      : "the inputs have none";
  return new UsageError(`there is no ${kind} ${quote(name)}; ${advice}`);
}

export function requireCrew({ crews, allCrews }: Loaded, { crew }: CompileOptions): void {
  const names = allCrews.map(({ name }) => name).filter((name) => name !== "");
  if (crew !== undefined && crews.length === 0) throw noSuch("crew", crew, names);
}
