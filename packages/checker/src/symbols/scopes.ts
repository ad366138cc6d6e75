// How names reach from one text to another: through INCLUDE, and through the prompt of an agent.

import {
  agentsLoading,
  defineIndex,
  printers,
  promptBodiesOf,
  shareNamespace,
  signatureOf,
  sourcesByPath,
  type Body,
  type DefiningText,
  type Definition,
  type Local,
  type ProjectView,
  type Resource,
  type Skill,
} from "@adl/model";
import { mayEqual, type Span } from "@adl/parser";
import { definitionsNamed, definitionsSeenAt } from "./definitions.ts";

/** A text, and the resource that it belongs to. */
export interface HeldText {
  readonly text: DefiningText;
  readonly holder: Resource | undefined;
}

/** Without a signature, since any edit of an includer may change what it defines. */
const includersByPath = defineIndex(["skill", "module", "fragment"], ({ body }) =>
  body.includes.flatMap(({ target }) => target ?? []),
);

/** The texts that include a file, each with the place of its INCLUDE. */
export function inclusionsOf(project: ProjectView, path: string): (HeldText & { start: number; pathSpan: Span })[] {
  return project
    .lookup(includersByPath, path)
    .flatMap((holder) =>
      holder.body.includes.flatMap(({ target, start, pathSpan }) =>
        target === path ? [{ text: holder.body, holder, start, pathSpan }] : [],
      ),
    );
}

/** The texts that take one in, each with the place: by an INCLUDE, or by a Helm action that prints it. */
function outerTextsOf(project: ProjectView, { text, holder }: HeldText): (HeldText & { start: number })[] {
  const id = holder?.kind === "fragment" ? holder.printed?.id : undefined;
  if (id === undefined) return inclusionsOf(project, text.file.path);
  return project
    .lookup(printers, id)
    .flatMap(
      (outer) =>
        outer.body?.prints?.flatMap(({ ids, start }) =>
          outer.body && ids.includes(id) ? { text: outer.body, holder: outer, start } : [],
        ) ?? [],
    );
}

/**
 * The definitions that a name is bound to at an offset. A name is seen in its scope, in the fragments included there,
 * and, from the top level of a module, in the whole prompt of each agent that loads it and in the skills of its crew.
 */
export function resolveLocal(project: ProjectView, from: HeldText, name: string, offset: number): Local[] {
  const found = new Map<Definition, Local>();
  const visited = new Set([from.text.file.path]);
  const pending = [{ ...from, start: offset }];
  for (const { text, holder, start } of pending) {
    const own = seenIn(project, text, name, start);
    const shared =
      own.length > 0 ? own : promptsAround(project, holder).flatMap((body) => exported(project, body, name));
    for (const local of shared) found.set(local.definition, local);
    if (own.length > 0) continue;
    for (const includer of outerTextsOf(project, { text, holder })) {
      const key = `${includer.text.file.path}\0${includer.start}`;
      if (!visited.has(key)) pending.push(includer);
      visited.add(key);
    }
  }
  return [...found.values()];
}

/** What a text defines itself comes before what it includes, unless that is included in an inner scope. */
function seenIn(project: ProjectView, text: DefiningText, name: string, offset: number): Local[] {
  const own = definitionsSeenAt(text.definitions, name, offset).map((definition) => ({ text, definition }));
  let best: { locals: Local[]; depth: number } = { locals: own, depth: own[0]?.definition.scope.start ?? -1 };
  for (const { start, target } of text.includes) {
    const locals = bodiesAt(project, target).flatMap((body) => exported(project, body, name));
    if (locals.length === 0) continue;
    const around = scopeAround(text, start);
    const isSeen = !around || isSole(text, around) || (around.extent.start <= offset && offset <= around.extent.end);
    const depth = around?.extent.start ?? 0;
    if (isSeen && depth > best.depth) best = { locals, depth };
  }
  return best.locals;
}

function scopeAround({ definitions }: DefiningText, offset: number): Definition | undefined {
  return definitions.findLast(({ value, extent }) => !value && extent.start <= offset && offset <= extent.end);
}

function isSole({ definitions }: DefiningText, scope: Definition): boolean {
  return (
    scope.isTopLevel && !definitions.some((other) => other !== scope && !other.value && other.parent === scope.parent)
  );
}

/** The top-level definitions of a name in a text, and in what it includes at its top level. */
function exported(project: ProjectView, first: DefiningText, name: string): Local[] {
  const texts = new Set([first]);
  for (const text of texts) {
    const own = definitionsNamed(text.definitions, name).filter(({ isTopLevel }) => isTopLevel);
    if (own.length > 0) return own.map((definition) => ({ text, definition }));
    for (const { start, target } of text.includes) {
      const around = scopeAround(text, start);
      if (!around || isSole(text, around)) for (const body of bodiesAt(project, target)) texts.add(body);
    }
  }
  return [];
}

function bodiesAt(project: ProjectView, path: string | undefined): Body[] {
  return path === undefined ? [] : project.lookup(sourcesByPath, path).map(({ body }) => body);
}

const crewAgents = defineIndex(["agent"], ({ joinsCrew }) => (joinsCrew ? [""] : []), signatureOf);

/** A crew that Helm decides, on either side, may be the same one. */
function promptsOfCrew(project: ProjectView, skill: Skill): Body[] {
  const name = skill.crew?.text;
  if (name === undefined) return [];
  return project.memo(`crew-prompts:${name}/${skill.namespace ?? ""}`, () => {
    const agents = project
      .lookup(crewAgents, "")
      .filter(
        (agent) =>
          agent.crew &&
          (mayEqual(agent.crew.text, name) || mayEqual(name, agent.crew.text)) &&
          shareNamespace(agent, skill),
      );
    return [...new Set(agents.flatMap((agent) => promptBodiesOf(project, agent)))];
  });
}

/** The texts of every system prompt that a module or an agent has a part in, or that a skill is read with. */
function promptsAround(project: ProjectView, holder: Resource | undefined): Body[] {
  if (holder?.kind === "skill") return promptsOfCrew(project, holder);
  const agents = holder?.kind === "module" ? agentsLoading(project, holder) : holder?.kind === "agent" ? [holder] : [];
  return [...new Set(agents.flatMap((agent) => promptBodiesOf(project, agent)))];
}

/** Every text that a model may read together with one, nearest first. */
export function* textsReadWith(project: ProjectView, from: HeldText): Generator<DefiningText> {
  const given = new Set<DefiningText>();
  function* withIncluded(texts: readonly DefiningText[]): Generator<DefiningText> {
    const pending = [...texts];
    for (const text of pending) {
      if (given.has(text)) continue;
      given.add(text);
      yield text;
      pending.push(...text.includes.flatMap(({ target }) => bodiesAt(project, target)));
    }
  }
  const outward = new Map([[from.text, from.holder]]);
  for (const [text, holder] of outward) {
    yield* withIncluded([text]);
    yield* withIncluded(promptsAround(project, holder));
    for (const includer of outerTextsOf(project, { text, holder })) outward.set(includer.text, includer.holder);
  }
}

/** The definitions of a name, in any scope, in the nearest text that has one. */
export function localsNear(project: ProjectView, from: HeldText, name: string): Local[] {
  for (const text of textsReadWith(project, from)) {
    const named = definitionsNamed(text.definitions, name);
    if (named.length > 0) return named.map((definition) => ({ text, definition }));
  }
  return [];
}

/** The constants that a name at an offset stands for: those that it is bound to, or else the only one read with it. */
export function constantsMeant(project: ProjectView, from: HeldText, name: string, offset: number): Local[] {
  const isConstant = ({ definition }: Local): boolean => definition.value !== undefined;
  const bound = resolveLocal(project, from, name, offset);
  if (bound.length > 0) return bound.filter(isConstant);
  const named = [...textsReadWith(project, from)].flatMap((text) =>
    definitionsNamed(text.definitions, name).map((definition) => ({ text, definition })),
  );
  return named.length === 1 ? named.filter(isConstant) : [];
}

/** What can be named at an offset: the constants that a name would stand for, and the components that are read with it. */
export function localsOfferedAt(project: ProjectView, from: HeldText, offset: number): Local[] {
  const offered = new Map<string, Local | undefined>();
  for (const text of textsReadWith(project, from)) {
    for (const definition of text.definitions) {
      const { name, value } = definition;
      if (name === "" || offered.has(name)) continue;
      offered.set(name, value ? constantsMeant(project, from, name, offset)[0] : { text, definition });
    }
  }
  return [...offered.values()].filter((local) => local !== undefined);
}
