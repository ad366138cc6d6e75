// Whether a reference is known to lead nowhere. That needs all the places where its definition could be.

import {
  absentModules,
  agentsLoading,
  agentsOfCrew,
  allOfKind,
  isKnownTool,
  mayExist,
  parametersOf,
  type ProjectView,
  type Reference,
  type Resource,
} from "@adl/model";
import { openCalls } from "@adl/parser";
import { stemOf } from "../meaning/lexicon/lexicon.ts";
import { resourcesNamed } from "./resolve.ts";
import { inclusionsOf, localsNear, textsReadWith, type HeldText } from "./scopes.ts";

/** A part of a prompt: a component, a section or a constant. */
export function isMissingLocally(project: ProjectView, from: HeldText, reference: Reference): boolean {
  const { name, kind, isLocal } = reference;
  const { text } = from.text.content;
  const isArgument = kind === "constant" && /\w=$/.test(text.slice(reference.start - 2, reference.start));
  if (isArgument && !takesNumber(project, text.slice(0, reference.end))) return false;
  if (isNamedAnywhere(project, from, name) || (!isLocal && !isWholePrompt(project, from))) return false;
  const texts = [...textsReadWith(project, from)];
  if (
    texts.some(
      ({ content, includes }) =>
        /^[ \t]*\uFDD0/m.test(content.text) || includes.some(({ target }) => target === undefined),
    )
  )
    return false;
  const definitions = texts.flatMap((text) => text.definitions);
  if (definitions.some((definition) => definition.name === name)) return false;
  // Capitals are a status or a variable to an author who uses no constants, and so for components.
  if (kind === "constant") return isArgument || definitions.some(({ value }) => value);
  if (kind === "component" && definitions.every(({ value }) => value)) return false;
  const title = titleOf(name);
  return !texts.some(({ content }) =>
    (content.text.match(HEADING) ?? []).some((line) => titleOf(line).includes(title)),
  );
}

/** Whether a text ends in an argument that its tool takes as a number. Any other may be a word for the model to pass. */
function takesNumber({ environment: { catalogue } }: ProjectView, text: string): boolean {
  const [call] = openCalls(text);
  return catalogue
    .named(call?.name ?? "")
    .flatMap(parametersOf)
    .some(({ name, type }) => name === call?.argument && (type === "integer" || type === "number"));
}

/** A DEFINE, a Markdown heading, or a short line that leads what follows. */
const HEADING =
  /^[ \t]*(?:DEFINE |#|\*\*|[-=]{2,} |\[|<).*|^[ \t]*[^\n:]{2,60}:(?=[ \t\r]*$)|^[ \t]*(?!WHEN |ALWAYS |NEVER |ASSERT|THEN |AND |STEP )[A-Z][^\n:]{1,40}(?=:|[ \t\r]*$)/gm;

/** Equal for "Fast track", "fast-track" and "FastTrack". */
function titleOf(words: string): string {
  return (
    words
      .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
    .map(stemOf)
    .join("");
}

/** A module or a fragment may lean on the other parts of a prompt, so it is judged only where all of those are known. */
function isWholePrompt(project: ProjectView, { text, holder }: HeldText): boolean {
  if (holder?.kind === "fragment") return inclusionsOf(project, text.file.path).length > 0;
  if (holder?.kind === "skill") return true;
  const agents = holder?.kind === "module" ? agentsLoading(project, holder) : holder?.kind === "agent" ? [holder] : [];
  return (
    agents.length > 0 &&
    agents.every(
      (agent) => !agent.hasOpenRefs && agent.configMaps.length === 0 && absentModules(project, agent).length === 0,
    )
  );
}

/** A skill, an agent or a module. An agent of no crew meets others that the project knows nothing of. */
export function isMissingInProject(
  project: ProjectView,
  from: HeldText & { readonly holder: Resource },
  { name, kind }: Reference,
): boolean {
  const { holder } = from;
  if (holder.kind === "agent" && !holder.joinsCrew) return false;
  if ((kind !== "skill" && kind !== "agent" && kind !== "module") || mayExist(project, kind, name)) return false;
  const others = allOfKind(project, kind);
  const readers =
    holder.kind === "module"
      ? agentsLoading(project, holder)
      : holder.kind === "skill"
        ? agentsOfCrew(project, holder)
        : [];
  if (others.length === 0 || (kind !== "skill" && readers.length === 0)) return false;
  // A chart often puts its release or the kind around the name that prompts use.
  const isShortened = others.some((other) => `-${other.name}-`.includes(`-${name}-`));
  return !isShortened && !isNamedAnywhere(project, from, name) && localsNear(project, from, name).length === 0;
}

function isNamedAnywhere(project: ProjectView, { text, holder }: HeldText, name: string): boolean {
  const from = holder ?? { file: text.file, namespace: undefined };
  return (
    project.environment.config.external?.includes(name) === true ||
    isKnownTool(project, name) ||
    (["skill", "agent", "module", "crew"] as const).some((kind) => resourcesNamed(project, kind, name, from).length > 0)
  );
}
