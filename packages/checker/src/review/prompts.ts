// Which texts a model reads together. A review asks about each such prompt, and a finding needs one that has all its statements.

import { bodiesOf } from "@adl/compiler";
import {
  folderOf,
  isMarkdownPath,
  isWithin,
  joinPath,
  promptBodiesOf,
  type Agent,
  type Body,
  type ProjectView,
  type PromptText,
  type Resource,
  type Skill,
} from "@adl/model";
import { filesNamedIn } from "@adl/parser";
import { appendTo, getOrCompute } from "@adl/util";
import { agentsGetting } from "../meaning/prompts/parts.ts";

export interface ReviewPrompt {
  /** An agent, a skill, or a module or a fragment that nothing loads. */
  readonly holder: Resource;
  /** In order. Each brings its fragments. */
  readonly texts: readonly PromptText[];
  /** The same with their fragments. */
  readonly holds: ReadonlySet<PromptText>;
  /** For a skill: the prompts of the agents that may get it. */
  readonly joins: readonly ReviewPrompt[];
}

/** Gives the text of a Markdown file, or nothing for one that is of no interest. */
export type PageReader = (path: string) => PromptText | undefined;

export const isBody = (text: PromptText): text is Body => "includes" in text;

/** Agents first, then skills, then the rest. */
export function promptsIn(
  project: ProjectView,
  resources: readonly Resource[],
  pagesFor: (skill: Skill) => PageReader | undefined,
): ReviewPrompt[] {
  const promptOf = (holder: Resource, texts: readonly PromptText[], joins: ReviewPrompt[] = []): ReviewPrompt => {
    const holds = new Set(texts.flatMap((text): PromptText[] => (isBody(text) ? bodiesOf(project, text) : [text])));
    return { holder, texts: [...new Set(texts)], holds, joins };
  };
  const agents = new Map<Agent, ReviewPrompt>();
  const shared = new Map<PromptText["content"], PromptText>();
  const namedBy = new Map<Skill, Agent[]>();
  for (const agent of resources.filter((resource) => resource.kind === "agent")) {
    const runtime = project.runtimeOf(agent);
    const included = (runtime?.includedTexts?.(project, agent) ?? []).map((text) =>
      getOrCompute(shared, text.content, () => text),
    );
    agents.set(agent, promptOf(agent, [...included, ...promptBodiesOf(project, agent)]));
    for (const skill of runtime?.skills?.(project, agent) ?? []) appendTo(namedBy, skill, agent);
  }
  const skills = resources
    .filter((resource) => resource.kind === "skill")
    .map((skill) => {
      const readPage = skill.hasFolder ? pagesFor(skill) : undefined;
      const joined = new Set([...agentsGetting(project, skill), ...(namedBy.get(skill) ?? [])]);
      const joins = [...joined].flatMap((agent) => agents.get(agent) ?? []);
      return promptOf(skill, readPage ? withPages(project, skill, readPage) : [skill.body], joins);
    });
  const prompts = [...agents.values(), ...skills];
  for (const kind of ["module", "fragment"] as const) {
    const loaded = new Set(prompts.flatMap(({ holds }) => [...holds]));
    for (const resource of resources)
      if (resource.kind === kind && !loaded.has(resource.body)) prompts.push(promptOf(resource, [resource.body]));
  }
  return prompts;
}

/** A skill's body, and the Markdown files of its folder that it names, or that those name. */
function withPages({ environment: { files } }: ProjectView, skill: Skill, readPage: PageReader): PromptText[] {
  const folder = folderOf(skill.file.path);
  const realFolder = files.realPath(folder) ?? folder;
  const texts = new Map<string, PromptText>([[skill.file.path, skill.body]]);
  for (const { file, content } of texts.values())
    for (const named of filesNamedIn(content.text, ({ path }) => isMarkdownPath(path)))
      for (const from of new Set([folderOf(file.path), folder])) {
        const path = joinPath(from, named.path.replace(/^\$?\{\w+\}\//, ""));
        // A link may lead to any file of the machine, which must not be sent.
        const isOwn = !texts.has(path) && isWithin(folder, path) && isWithin(realFolder, files.realPath(path) ?? "");
        const page = isOwn ? readPage(path) : undefined;
        if (page) texts.set(path, page);
      }
  return [...texts.values()];
}

/** The sets of texts in which some of a prompt's own can meet others: its own, or for a skill, those of each agent too. */
export function meetingsOf({ holds, joins }: ReviewPrompt): ((text: PromptText) => boolean)[] {
  return joins.length === 0
    ? [(text) => holds.has(text)]
    : joins.map((agent) => (text) => holds.has(text) || agent.holds.has(text));
}
