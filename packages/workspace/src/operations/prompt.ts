// Gives the exact text that a model gets: an agent's prompt, the block for some skills, or a crew's catalog.
import { crewCatalog, inexactnessOf, injectedSkills, knownPromptOf, leakInPrompt } from "@adl/compiler";
import { listOf, promptSourcesOf, quote, type ProjectView, type Resource } from "@adl/model";
import { UsageError } from "../files/errors.ts";
import { relativePath } from "../files/paths.ts";
import type { Workspace } from "../projects/workspace.ts";
import { errorsIn, loadCrews, requireCrew, type Blocked, type InputOptions, type Loaded } from "./inputs.ts";
import { absentModuleNotes, findAgent, findOne } from "./members.ts";
import { sourceLinesOf, type SourceLine } from "./source-lines.ts";

export interface PromptRequest extends InputOptions {
  readonly agent?: string;
  readonly skill?: readonly string[];
  readonly catalog?: boolean;
  /** Also say where each line is written. */
  readonly sources?: boolean;
}

/** The text, or why it cannot be known before the agent runs. */
export type PromptOutcome = (
  { readonly text: string; readonly sources?: readonly (SourceLine | null)[] | undefined } | { readonly error: string }
) & {
  readonly notes: readonly string[];
};

/** A text and the resources that it is made from. */
interface Wanted {
  readonly view: ProjectView;
  readonly from: readonly Resource[];
  readonly result: { readonly text: string } | { readonly error: string };
  readonly notes?: readonly string[];
}

export async function promptOfPaths(
  workspace: Workspace,
  paths: readonly string[],
  request: PromptRequest,
): Promise<PromptOutcome | Blocked> {
  const { agent, skill } = request;
  if (agent === undefined && !skill && !request.catalog)
    throw new UsageError("say what to print: --agent NAME, --skill NAME or --catalog");
  const loaded = await loadCrews(workspace, paths, request);
  // A broken document may be the one that is asked for.
  const broken = errorsIn(loaded, []);
  if (broken.length > 0) return { errors: broken, notes: loaded.notes };
  requireCrew(loaded, request);
  const wanted =
    agent !== undefined ? agentPrompt(loaded, agent) : skill ? skillBlock(loaded, skill) : catalogOf(loaded);
  const notes = [...loaded.notes, ...(wanted.notes ?? [])];
  const errors = errorsIn(loaded, wanted.from);
  if (errors.length > 0) return { errors, notes };
  const refusal = refusalOf(loaded, wanted.view, wanted.from, "text" in wanted.result ? wanted.result.text : "");
  if (refusal) return { error: `cannot give this text: ${refusal}`, notes };
  if ("text" in wanted.result) {
    const { text } = wanted.result;
    return {
      text,
      ...(request.sources && {
        sources: sourceLinesOf(loaded, wanted.view, wanted.from, text, request.catalog ? "catalog" : "prompt"),
      }),
      notes,
    };
  }
  return { error: `cannot give the prompt of ${quote(agent ?? "")}: ${wanted.result.error}`, notes };
}

/** Why a text may not go out: it is not exactly what its sources give, or it holds a secret. */
export function refusalOf(
  loaded: Loaded,
  view: ProjectView,
  from: readonly Resource[],
  text: string,
): string | undefined {
  const unread =
    loaded.crews.find((crew) => crew.view === view)?.surroundings.filter(({ kind }) => kind === "unknown") ?? [];
  for (const resource of [...from, ...unread]) {
    const problem = inexactnessOf(view, resource);
    if (problem)
      return `${relativePath(loaded.cwd, (problem.at ?? resource).file.path)}: ${problem.message}; ${problem.help ?? ""}`;
  }
  return leakInPrompt(text, loaded.crews);
}

function agentPrompt(loaded: Loaded, name: string): Wanted {
  const { view, member: agent } = findAgent(loaded, name);
  const result = knownPromptOf(view, agent);
  const lacking = "notes" in result ? [...result.notes, view.runtimeOf(agent)?.addition ?? []].flat() : [];
  const notes = [...absentModuleNotes(view, agent), ...lacking];
  return { view, from: promptSourcesOf(view, agent), notes, result };
}

function skillBlock(loaded: Loaded, names: readonly string[]): Wanted {
  const found = [...new Set(names)].map((name) => findOne(loaded, "skill", name, ({ skills }) => skills));
  const [view, other] = new Set(found.map((skill) => skill.view));
  if (!view || other)
    throw new UsageError("these skills are in different projects, so they are never injected together");
  const from = found.map(({ member }) => member);
  return { view, from, result: { text: injectedSkills(view, from) } };
}

function catalogOf({ crews }: Loaded): Wanted {
  const named = crews.filter(({ name }) => name !== "");
  const [crew, other] = named.length > 0 ? named : crews;
  if (!crew) throw new UsageError("the inputs have no crew, so there is no catalog");
  if (other)
    throw new UsageError(
      `there are several crews (${listOf(named.map(({ name }) => name))}); choose one with --crew, a path or --namespace`,
    );
  const { text, skills } = crewCatalog(crew.view, crew.agents, crew.skills);
  return { view: crew.view, from: [...crew.agents, ...skills], result: { text } };
}
