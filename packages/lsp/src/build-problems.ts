import { placeKey } from "@adl/checker";
import { appendTo, quote, redactSecrets, type Location } from "@adl/model";
import { lineEndAt, lineStartAt } from "@adl/parser";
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
import { explainInEditor, savedWorkspace } from "./helm.ts";
import type { BuildCheck } from "./protocol.ts";

/** Why a build stops, at a place in a saved file. */
export interface BuildProblem extends Location {
  readonly target: string;
  readonly message: string;
  readonly help?: string | undefined;
}

interface Request {
  readonly root: string;
  /** The default is that of `adl build`. */
  readonly target?: string | undefined;
  readonly crew?: string | undefined;
}

type Outcome = BuildCheck & { readonly problems: readonly BuildProblem[] };

/** The errors of the last build that `adl check` does not find. They are found again after each save until none is left. */
export class BuildProblems {
  private last: Request | undefined;
  private byPath = new Map<string, BuildProblem[]>();
  private running: AbortController | undefined;

  constructor(private readonly onChange: (paths: readonly string[]) => void) {}

  /** Those that still hold for a file's text, which may have been edited since. */
  in(path: string, text: string | undefined): BuildProblem[] {
    return (this.byPath.get(path) ?? []).filter(({ file }) => file.text === (text ?? file.text));
  }

  /** Compiles without writing. */
  async find(request: Request, token?: CancellationToken): Promise<BuildCheck> {
    this.running?.abort();
    const running = (this.running = new AbortController());
    token?.onCancellationRequested(() => running.abort());
    this.last = request;
    const { problems, lacksCrew } = await tryBuilds(request, running.signal);
    if (running.signal.aborted) return { lacksCrew };
    const before = [...this.byPath.keys()];
    this.byPath = new Map();
    for (const problem of problems) appendTo(this.byPath, problem.file.path, problem);
    this.onChange([...before, ...this.byPath.keys()]);
    return { lacksCrew };
  }

  async diskChanged(paths: readonly string[]): Promise<void> {
    if (this.last && this.byPath.size > 0 && paths.some((path) => !path.includes("/.git/"))) await this.find(this.last);
  }
}

async function tryBuilds({ root, target, crew }: Request, signal: AbortSignal): Promise<Outcome> {
  const workspace = savedWorkspace(root, signal);
  const outcomes: Outcome[] = [];
  for (const each of target === undefined ? defaultTargets(workspace) : [target])
    outcomes.push(await tryBuild(workspace, each, crew));
  // Several targets may stop at one mistake.
  const problems = new Map(
    outcomes.flatMap((outcome) => outcome.problems).map((each) => [placeKey(each) + each.message, each]),
  );
  return { problems: [...problems.values()], lacksCrew: outcomes.some(({ lacksCrew }) => lacksCrew) };
}

/** None while the configuration has an error, which Problems shows already. */
function defaultTargets(workspace: Workspace): Iterable<string> {
  if (workspace.settingsOf(workspace.cwd).problem !== undefined) return [];
  return new Set([...destinationsOf(workspace, ["."], {}).values()].flat());
}

async function tryBuild(workspace: Workspace, target: string, crew: string | undefined): Promise<Outcome> {
  const root = workspace.cwd;
  const inSettings = (message: string, help?: string): BuildProblem[] => {
    const path = workspace.settingsOf(root).path ?? childOf(root, CHART_FILE);
    if (!workspace.fileSystem.stat(path)) return [];
    return [{ file: readSourceFile(workspace.fileSystem, path), start: 0, end: 1, target, message, help }];
  };
  try {
    const outcome = await compilePaths(workspace, ["."], { target, ...(crew !== undefined && { crew }) });
    if ("errors" in outcome) {
      const unseen = outcome.errors.filter(({ file }) => file.origin === "rendered");
      return { problems: unseen.map((found) => placed(workspace, { ...found, target })), lacksCrew: false };
    }
    if (outcome.allCrews.every(({ name }) => name === "") && workspace.options.registry.targets.get(target)?.needsCrew)
      return { problems: [], lacksCrew: outcome.allCrews.some(({ skills }) => skills.length > 0) };
    const found = "problems" in outcome ? outcome.problems : [];
    const problems = found.flatMap(({ at, message, help }) =>
      at
        ? [placed(workspace, { file: at.file, start: at.start, end: at.end, target, message, help })]
        : inSettings(message, help),
    );
    return { problems, lacksCrew: false };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // The build itself reports the rest, which no file is to blame for.
    return { problems: error instanceof HelmError ? inSettings(explainInEditor(error)) : [], lacksCrew: false };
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
