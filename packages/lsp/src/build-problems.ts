import { placeKey } from "@adl/checker";
import { quote, type Location } from "@adl/model";
import { hasHole, lineEndAt, lineStartAt } from "@adl/parser";
import { redactSecrets } from "@adl/secrets";
import {
  CHART_FILE,
  childOf,
  compilePaths,
  destinationsOf,
  HelmError,
  readSourceFile,
  UsageError,
  writtenPathOf,
  type Workspace,
} from "@adl/workspace";
import type { CancellationToken } from "vscode-languageserver/node";
import { flagAdvisedBy } from "./advice.ts";
import { explainInEditor, savedWorkspace } from "./helm.ts";
import type { BuildCheck, BuildFlags } from "./protocol.ts";

/** Why a build stops, at a place in a saved file. */
export interface BuildProblem extends Location {
  readonly target: string;
  readonly message: string;
  readonly help?: string | undefined;
}

interface Request extends BuildFlags {
  readonly root: string;
  /** The default is that of `adl build`. */
  readonly target?: string | undefined;
}

type Outcome = BuildCheck & { readonly problems: readonly BuildProblem[] };

interface LastBuild {
  readonly request: Request;
  readonly running: AbortController;
  problems: readonly BuildProblem[];
}

/** The errors of each project's last build that `adl check` does not find. They are found again after each save until none is left. */
export class BuildProblems {
  private readonly byRoot = new Map<string, LastBuild>();

  constructor(private readonly onChange: (paths: readonly string[]) => void) {}

  /** Those that still hold for a file's text, which may have been edited since. */
  in(path: string, text: string | undefined): BuildProblem[] {
    return [...this.byRoot.values()]
      .flatMap(({ problems }) => problems)
      .filter(({ file }) => file.path === path && file.text === (text ?? file.text));
  }

  /** Compiles without writing. */
  async find(request: Request, token?: CancellationToken): Promise<BuildCheck> {
    const earlier = this.byRoot.get(request.root);
    earlier?.running.abort();
    const build: LastBuild = { request, running: new AbortController(), problems: earlier?.problems ?? [] };
    this.byRoot.set(request.root, build);
    token?.onCancellationRequested(() => build.running.abort());
    const { problems, question } = await tryBuilds(request, build.running.signal);
    if (build.running.signal.aborted) return { question };
    const paths = [...build.problems, ...problems].map(({ file }) => file.path);
    build.problems = problems;
    this.onChange(paths);
    return { question };
  }

  async diskChanged(paths: readonly string[]): Promise<void> {
    if (paths.every((path) => path.includes("/.git/"))) return;
    const failed = [...this.byRoot.values()].filter(({ problems }) => problems.length > 0);
    await Promise.all(failed.map(({ request }) => this.find(request)));
  }
}

async function tryBuilds({ root, target, crew, namespace, values }: Request, signal: AbortSignal): Promise<Outcome> {
  const workspace = savedWorkspace(root, signal);
  const outcomes: Outcome[] = [];
  for (const each of target === undefined ? defaultTargets(workspace) : [target])
    outcomes.push(await tryBuild(workspace, each, { crew, namespace, values }));
  // Several targets may stop at one mistake.
  const problems = new Map(
    outcomes.flatMap((outcome) => outcome.problems).map((each) => [placeKey(each) + each.message, each]),
  );
  return { problems: [...problems.values()], question: outcomes.find(({ question }) => question)?.question };
}

/** None while the configuration has an error, which Problems shows already. */
function defaultTargets(workspace: Workspace): Iterable<string> {
  if (workspace.settingsOf(workspace.cwd).problem !== undefined) return [];
  return new Set([...destinationsOf(workspace, ["."], {}).values()].flat());
}

async function tryBuild(workspace: Workspace, target: string, flags: BuildFlags): Promise<Outcome> {
  const root = workspace.cwd;
  const inSettings = (message: string, help?: string): BuildProblem[] => {
    const path = workspace.settingsOf(root).path ?? childOf(root, CHART_FILE);
    if (!workspace.fileSystem.stat(path)) return [];
    return [{ file: readSourceFile(workspace.fileSystem, path), start: 0, end: 1, target, message, help }];
  };
  try {
    const outcome = await compilePaths(workspace, ["."], {
      target,
      ...(flags.crew !== undefined && { crew: flags.crew }),
      ...(flags.namespace !== undefined && { namespace: flags.namespace }),
      ...(flags.values !== undefined && { values: [flags.values] }),
    });
    if ("errors" in outcome) {
      const unseen = outcome.errors.filter(({ file }) => file.origin === "rendered");
      return { problems: unseen.map((found) => placed(workspace, { ...found, target })) };
    }
    const found = "problems" in outcome ? outcome.problems : [];
    const problems = found.flatMap(({ at, message, help }) =>
      at
        ? [placed(workspace, { file: at.file, start: at.start, end: at.end, target, message, help })]
        : inSettings(message, help),
    );
    const advice = found.map(({ help }) => help).find(flagAdvisedBy);
    const flag = flagAdvisedBy(advice);
    if (!flag || flags[flag] !== undefined) return { problems };
    const names = outcome.allCrews.flatMap((crew) => (flag === "crew" ? crew.name : crew.namespace) || []);
    const choices = [...new Set(names)].filter((name) => !hasHole(name));
    const question = { flag, choices, needsOwnFolder: advice?.includes(" -o") === true };
    return { problems, question: flag === "crew" || choices.length > 1 ? question : undefined };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // The build itself reports the rest, which no file is to blame for.
    if (!(error instanceof HelmError)) return { problems: [] };
    const names = error.output === undefined || flags.values !== undefined ? [] : workspace.fileSystem.list(root);
    const choices = names
      .map(({ name }) => name)
      .filter((name) => /\.ya?ml$/.test(name) && !/^(?:Chart|values)\.yaml$/.test(name));
    const question = choices.length > 0 ? { flag: "values" as const, choices, needsOwnFolder: false } : undefined;
    return { problems: inSettings(explainInEditor(error)), question };
  }
}

/** Rendered text has no file, so its problem stands at the top of its template. */
function placed({ fileSystem }: Workspace, problem: BuildProblem): BuildProblem {
  if (problem.file.origin !== "rendered") return problem;
  const { text } = problem.file;
  const line = redactSecrets(text.slice(lineStartAt(text, problem.start), lineEndAt(text, problem.start)).trim());
  const file = readSourceFile(fileSystem, writtenPathOf(problem.file));
  const message = `as Helm renders it, in ${quote(line)}: ${problem.message}`;
  return { ...problem, file, start: 0, end: lineEndAt(file.text, 0), message };
}
