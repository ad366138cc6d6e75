import { basename, join } from "node:path";
import { STARTER_FOLDERS, STARTER_KINDS, starterNameProblem, starterText, type StarterKind } from "@adl/hosts";
import { absolutePath, errorCode, newAgent, nodeFileSystem, reasonOf, UsageError } from "@adl/workspace";
import { Argument, Command } from "commander";
import { printNotes } from "../build/stops.ts";
import { openWorkspace } from "../inputs.ts";
import { escapeControls, print } from "../output.ts";

interface NewOptions {
  readonly output?: string;
  readonly crew?: string;
}

export function newCommand(): Command {
  return new Command("new")
    .description("start a skill, module or scenario, or an agent with its module")
    .addArgument(new Argument("<kind>", "what to start").choices([...STARTER_KINDS, "agent"]))
    .argument("<name>", "its name, such as late-orders")
    .option("-o, --output <folder>", "where to put it (default: skills, modules, fitness, or beside the other agents)")
    .option("--crew <name>", "the Kubemoot crew of a skill, module or agent")
    .action(create);
}

function create(kind: StarterKind | "agent", name: string, options: NewOptions): void {
  const { output, crew } = options;
  const problem = starterNameProblem(name) ?? (crew === undefined ? undefined : starterNameProblem(crew));
  if (problem !== undefined) throw new UsageError(problem);
  if (kind === "agent") {
    const { created, notes } = newAgent(openWorkspace({}), name, options);
    for (const path of created) print(`Created ${escapeControls(path)}\n`);
    printNotes(notes);
    return;
  }
  if (kind === "scenario" && crew !== undefined)
    throw new UsageError("a scenario file names no crew; leave out --crew");
  const usual = STARTER_FOLDERS[kind];
  const folder = output ?? (basename(process.cwd()) === usual ? "." : usual);
  const path = join(folder, `${name}.adl`);
  try {
    nodeFileSystem.makeFolder(absolutePath(folder));
  } catch (error) {
    throw new UsageError(`cannot make the folder ${folder}: ${reasonOf(error)}`);
  }
  try {
    nodeFileSystem.createFile(absolutePath(path), starterText(kind, name, crew));
  } catch (error) {
    throw errorCode(error) === "EEXIST" ? new UsageError(`${path} already exists, and was left as it is`) : error;
  }
  print(`Created ${escapeControls(path)}\n`);
}
