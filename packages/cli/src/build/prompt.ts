import { catalog, injectedSkills, listOf, quote, resolveName, type ProjectView, type Resource } from "@adl/checker";
import { absentModules, forTarget, promptOfAgent, type AnyAgent, type CrewModel } from "@adl/compiler";
import { errorsIn, noSuch, relativePath, requireCrew, UsageError, type Loaded } from "@adl/workspace";
import type { CompileOptions } from "../commands/compile-options.ts";
import { EXIT, print, printAside, printError } from "../output.ts";
import { loadInputs, stopsAt } from "./load.ts";

export interface PromptOptions extends CompileOptions {
  readonly agent?: string;
  readonly skill?: readonly string[];
  readonly catalog?: boolean;
}

/** A text and the resources that it is made from. */
interface Wanted {
  readonly from: readonly Resource[];
  readonly result: { readonly text: string } | { readonly error: string };
}

const NOT_PRINTED = "the text is not printed";

export async function prompt(paths: readonly string[], options: PromptOptions): Promise<void> {
  const { agent, skill } = options;
  if (agent === undefined && !skill && !options.catalog)
    throw new UsageError("say what to print: --agent NAME, --skill NAME or --catalog");
  const loaded = await loadInputs(paths, options);
  // A broken document may be the one that is asked for.
  if (stopsAt(errorsIn(loaded, []), loaded.cwd, NOT_PRINTED)) return;
  requireCrew(loaded, options);
  const { from, result } =
    agent !== undefined ? agentPrompt(loaded, agent) : skill ? skillBlock(loaded, skill) : catalogOf(loaded);
  if (stopsAt(errorsIn(loaded, from), loaded.cwd, NOT_PRINTED)) return;
  if ("text" in result) print(result.text);
  else {
    printError(`cannot give the prompt of ${quote(agent ?? "")}: ${result.error}`);
    process.exitCode = EXIT.findings;
  }
}

function findOne<Member extends Resource>(
  { crews, cwd }: Loaded,
  kind: string,
  name: string,
  membersOf: (crew: CrewModel) => readonly Member[],
): { view: ProjectView; member: Member } {
  const all = crews.flatMap((crew) => membersOf(crew).map((member) => ({ view: crew.view, member })));
  const named = all.filter(({ member }) => member.name === name);
  const places = new Set(named.map(({ member }) => `${member.file.path}:${member.start}`));
  if (!named[0])
    throw noSuch(
      kind,
      name,
      all.map(({ member }) => member.name),
    );
  if (places.size === 1) return named[0];
  const files = listOf([...new Set(named.map(({ member }) => relativePath(cwd, member.file.path)))]);
  throw new UsageError(
    `${places.size} ${kind}s are called ${quote(name)}, in ${files}; choose one with a path, --crew or --namespace`,
  );
}

function agentPrompt(loaded: Loaded, name: string): Wanted {
  const { view, member: agent } = findOne<AnyAgent>(loaded, "agent", name, ({ agents, hosted }) => [
    ...agents,
    ...hosted,
  ]);
  const from: Resource[] = [agent];
  if (agent.kind === "agent") {
    from.push(...agent.promptRefs.flatMap(({ text }) => resolveName(view, "module", text, agent)));
    for (const { text } of absentModules(view, agent))
      printAside(`note: the module ${quote(text)} is not among the inputs, so its text is missing\n`);
  } else if (agent.kind === "kagent-agent") {
    const sources = [...agent.dataSources, ...(agent.messageFrom ? [agent.messageFrom] : [])];
    from.push(...sources.flatMap((source) => resolveName(view, "config-map", source.name, agent)));
  }
  return { from, result: promptOfAgent(view, agent) };
}

function skillBlock(loaded: Loaded, names: readonly string[]): Wanted {
  const found = [...new Set(names)].map((name) => findOne(loaded, "skill", name, ({ skills }) => skills));
  const [view, other] = new Set(found.map((skill) => skill.view));
  if (!view || other)
    throw new UsageError("these skills are in different projects, so they are never injected together");
  const from = found.map(({ member }) => member);
  return { from, result: { text: injectedSkills(view, from) } };
}

function catalogOf({ crews }: Loaded): Wanted {
  const named = crews.filter(({ name }) => name !== "");
  const [crew, other] = named.length > 0 ? named : crews;
  if (!crew) throw new UsageError("the inputs have no crew, so there is no catalog");
  if (other)
    throw new UsageError(
      `there are several crews (${listOf(named.map(({ name }) => name))}); choose one with --crew, a path or --namespace`,
    );
  const { agents, skills } = forTarget("kubemoot", crew);
  return { from: [...agents, ...skills], result: { text: catalog(agents, skills) } };
}
