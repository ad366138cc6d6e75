// The outline of a template has all its branches at once, and no cluster gets that. A budget is held against the longest
// text that one set of values can give.

import { expandBody, MODULE_SEPARATOR } from "@adl/compiler";
import { printedBy, resolveName, type Agent, type Body, type Module, type ProjectView, type Skill } from "@adl/model";
import { HOLE, LIMITS, partsOfHeaviestArms } from "@adl/parser";

export function longestBody(project: ProjectView, { body, isOutline }: Skill | Module): string {
  return isOutline ? longestText(project, body, body.content.text, new Set()) : expandBody(project, body);
}

/** Only what the actions of an agent's own prompt print. */
export function longestPrinted(project: ProjectView, { body }: Agent): string {
  return body?.prints ? longestText(project, body, "", new Set()) : "";
}

/** `open` are the texts that are being printed, since a named template may include itself. */
function longestText(project: ProjectView, body: Body, own: string, open: ReadonlySet<Body>): string {
  const { content, file, prints = [] } = body;
  if (open.has(body)) return "";
  const words = [...own.matchAll(/\S+\s*/g)].map(({ 0: text, index }) => ({ text, start: content.fileStart(index) }));
  for (const print of prints) {
    const texts = printedBy(project, print).map((each) =>
      project.memo(`longest-printed:${each.file.path}:${each.start}:${each.printed?.id ?? ""}`, () =>
        longestText(project, each.body, each.printed?.text ?? "", new Set([...open, body])).slice(
          0,
          LIMITS.expandedLength,
        ),
      ),
    );
    const longest = texts.reduce((a, b) => (b.length > a.length ? b : a), "");
    words.push({ text: print.printsEach ? texts.join("\n") : longest, start: print.action.start });
  }
  words.sort((a, b) => a.start - b.start);
  return partsOfHeaviestArms(file.text, words, ({ text }) => text.length)
    .map(({ text }) => text.replaceAll(HOLE, ""))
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
