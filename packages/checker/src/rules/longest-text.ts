// The outline of a template has all its branches at once, and no cluster gets that. A budget is held against the longest
// text that one set of values can give.

import { expandBody, MODULE_SEPARATOR } from "@adl/compiler";
import { resolveName, type Agent, type Module, type ProjectView, type Skill } from "@adl/model";
import { partsOfHeaviestArms } from "@adl/parser";

export function longestBody(project: ProjectView, { body, isOutline }: Skill | Module): string {
  if (!isOutline) return expandBody(project, body);
  const { content, file } = body;
  const words = [...content.text.matchAll(/\S+\s*/g)].map(({ 0: text, index }) => ({
    text,
    start: content.fileStart(index),
  }));
  return partsOfHeaviestArms(file.text, words, ({ text }) => text.length)
    .map(({ text }) => text)
    .join("");
}

/** Nothing unless a template has a part in the agent's prompt. */
export function longestPrompt(project: ProjectView, agent: Agent): string | undefined {
  const refs = agent.promptRefs.map(({ text, start }) => {
    const modules = resolveName(project, "module", text, agent);
    const texts = modules.map((module) =>
      project.memo(`longest:${module.file.path}:${module.start}`, () => longestBody(project, module)),
    );
    return { start, modules, text: texts.reduce((a, b) => (b.length > a.length ? b : a), "") };
  });
  const isOutline = agent.isOutline === true || refs.some(({ modules }) => modules.some((module) => module.isOutline));
  if (!isOutline || refs.length === 0) return undefined;
  const taken = agent.isOutline ? partsOfHeaviestArms(agent.file.text, refs, ({ text }) => text.length) : refs;
  return taken.flatMap(({ modules, text }) => (modules.length > 0 ? text : [])).join(MODULE_SEPARATOR);
}
