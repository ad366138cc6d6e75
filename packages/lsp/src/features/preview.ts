import { placeKey, type Project } from "@adl/checker";
import {
  bodiesOf,
  canExpand,
  countTokens,
  crewCatalog,
  expandBody,
  injectedSkills,
  promptOfAgent,
  TOKENIZER,
} from "@adl/compiler";
import {
  absentModules,
  agentsLoading,
  fileNameOf,
  modulesOf,
  printable,
  quote,
  resourceAt,
  uncertainOfKind,
  type Agent,
  type Body,
  type Location,
  type ProjectView,
  type Resource,
} from "@adl/model";
import { hasHole, HOLE, sliceOf, toFileSpan } from "@adl/parser";
import { crewsIn, type Document } from "../document.ts";
import { kindNameOf, nameList } from "../markup.ts";
import { toLocation } from "../positions.ts";
import type { Preview, PreviewPart } from "../protocol.ts";
import { isInTemplate } from "../sizes.ts";

/** A stretch of a prompt that one resource wrote. */
interface Piece {
  readonly owner: Resource;
  readonly body: Body;
}

/** What a model gets. `text` holds the expanded pieces in their order. */
interface Prompt {
  readonly title?: string;
  readonly role: string;
  readonly text: string;
  readonly pieces: readonly Piece[];
  readonly notes?: readonly string[];
  /** What it is made from, besides its pieces. */
  readonly sources?: readonly Resource[];
}

function promptOf(view: ProjectView, resource: Resource): Prompt | undefined {
  const own = (role: string, body: Body): Prompt => ({
    role,
    text: expandBody(view, body),
    pieces: [{ owner: resource, body }],
  });
  switch (resource.kind) {
    case "skill": {
      const elsewhere = resource.format === "skill-md" ? " Other hosts load only the skill's own part." : "";
      const role = `Put before the user's message when a coordinator selects this skill.${elsewhere}`;
      return { ...own(role, resource.body), text: injectedSkills(view, [resource]) };
    }
    case "module": {
      const agents = agentsLoading(view, resource);
      const role = agents.length > 0 ? `Part of the system prompt of ${nameList(agents)}.` : "No agent loads it.";
      return own(role, resource.body);
    }
    case "fragment":
      return own(
        resource.format === "source" ? "Stands in for each INCLUDE of this file." : "An agent's system prompt.",
        resource.body,
      );
    case "agent":
      return agentPrompt(view, resource);
    default:
      return undefined;
  }
}

function agentPrompt(view: ProjectView, agent: Agent): Prompt {
  const role = "The system prompt.";
  const prompt = promptOfAgent(view, agent);
  if ("error" in prompt)
    return {
      role,
      text: prompt.partial ?? "",
      pieces: [],
      notes: [`${prompt.partial ? "A part of the" : "The"} text is not known: ${prompt.error}.`],
    };
  if (!agent.joinsCrew) return { role, text: prompt.text, pieces: [] };
  return {
    role,
    text: prompt.text,
    pieces: modulesOf(view, agent).map((owner) => ({ owner, body: owner.body })),
    notes: absentModules(view, agent).map(
      ({ text }) => `The module ${text} is not in this project, so its text is not here.`,
    ),
  };
}

function catalogOf(project: Project, resource: Resource): Prompt | undefined {
  const { view } = project;
  const crews = crewsIn(project);
  const isSame = (member: Resource): boolean => placeKey(member) === placeKey(resource);
  const crew = crews.find(({ name, agents, skills, modules }) =>
    resource.kind === "crew" ? name === resource.name : [...agents, ...skills, ...modules].some(isSame),
  );
  if (!crew) return undefined;
  const mayJoin = crews.filter((other) => other !== crew && hasHole(other.name + crew.name));
  const unplaced = mayJoin.flatMap(({ agents, skills }) => [...agents, ...skills]);
  const memberKinds = ["agent", "skill"] as const;
  const notes = [
    ...(unplaced.length > 0
      ? [`Helm decides whether these belong here, so they are left out: ${nameList(unplaced)}.`]
      : []),
    ...(memberKinds.some((kind) => uncertainOfKind(view, kind).some((each) => each.kind === "unknown"))
      ? ["Some of the project cannot be read as it is written, and may hold further members."]
      : []),
  ];
  return {
    title: crew.name === "" ? "catalog" : `catalog of ${crew.name}`,
    role: "What the coordinator chooses agents and skills from.",
    text: crewCatalog(view, crew.agents, crew.skills).text,
    pieces: [],
    notes,
    sources: [...crew.agents, ...crew.skills, ...unplaced],
  };
}

/** An INCLUDE that has an error stays in the text as a line, which no model will get. */
function includeNotes(view: ProjectView, { owner, body }: Piece): string[] {
  if (!canExpand(view, body))
    return [`The INCLUDE lines of ${owner.name} form a loop or pass a limit, so they are not expanded.`];
  return bodiesOf(view, body).flatMap(({ content, file, includes }) =>
    includes
      .filter(({ target }) => target === undefined)
      .map(
        ({ pathSpan }) =>
          `The INCLUDE of ${quote(sliceOf(content.text, pathSpan))} in ${fileNameOf(file.path)} is broken, so its text is missing.`,
      ),
  );
}

/** A resource as Helm rendered it if that is known, or else as it is written. */
export function previewAt(
  { project, summary, rendering }: Document,
  offset: number,
  wantsCatalog: boolean,
): Preview | null {
  const resource = resourceAt(summary, offset);
  if (!resource) return null;
  if (!rendering) return previewOf(project, resource, wantsCatalog);
  const [made, ...others] = rendering.madeFrom(project, resource);
  const placeOf = (rendered: Resource): Resource => rendering.templateOf(project, rendered) ?? resource;
  const preview = previewOf(made ? rendering.output : project, made ?? resource, wantsCatalog, placeOf);
  if (!preview) return null;
  if (!made) return { ...preview, notes: ["With these values, Helm does not render this.", ...preview.notes] };
  const more = others.length > 0 ? [`This is the first of the ${others.length + 1} that the template makes.`] : [];
  return { ...preview, helm: "rendered", notes: [...more, ...preview.notes] };
}

/** `placeOf` says where the user wrote a resource. One that has no catalog shows its own text. */
function previewOf(
  project: Project,
  resource: Resource,
  wantsCatalog: boolean,
  placeOf: (resource: Resource) => Location = (own) => own,
): Preview | null {
  const { view } = project;
  const { kind } = resource;
  const isMember = kind === "skill" || kind === "module" || (kind === "agent" && resource.joinsCrew);
  const catalog = kind === "crew" || (wantsCatalog && isMember) ? catalogOf(project, resource) : undefined;
  const prompt = catalog ?? promptOf(view, resource);
  if (!prompt) return null;
  const parts = partsOf(view, prompt, placeOf);
  const isTemplated =
    hasHole(prompt.text) ||
    [resource, ...prompt.pieces.map(({ owner }) => owner), ...(prompt.sources ?? [])].some(isInTemplate);
  return {
    title: printable(prompt.title ?? `${kindNameOf(resource)} ${resource.name}`),
    role: printable(prompt.role),
    parts,
    tokens: countTokens(parts.map(({ text }) => text).join("")),
    tokenizer: TOKENIZER,
    notes: [...new Set([...(prompt.notes ?? []), ...prompt.pieces.flatMap((piece) => includeNotes(view, piece))])].map(
      printable,
    ),
    ...(isMember && (catalog || !wantsCatalog) && { otherView: catalog ? "prompt" : "catalog" }),
    ...(isTemplated && { helm: "unrendered" }),
  };
}

function partsOf(view: ProjectView, prompt: Prompt, placeOf: (resource: Resource) => Location): PreviewPart[] {
  const parts: PreviewPart[] = [];
  let copied = 0;
  const copyTo = (end: number): void => {
    if (end > copied) parts.push({ text: prompt.text.slice(copied, end).replaceAll(HOLE, "{{…}}") });
  };
  for (const { owner, body } of prompt.pieces) {
    const expanded = expandBody(view, body);
    // A lone piece may also occur in the heading that the host puts before it.
    const start = prompt.pieces.length > 1 ? prompt.text.indexOf(expanded, copied) : prompt.text.lastIndexOf(expanded);
    if (start < 0) continue;
    copyTo(start);
    copied = start + expanded.length;
    const text = hasHole(expanded) ? withActions(body) : expanded;
    const label = printable(`${kindNameOf(owner)} ${owner.name}`);
    parts.push({ text, source: { label, location: toLocation(placeOf(owner)), tokens: countTokens(text) } });
  }
  copyTo(prompt.text.length);
  return parts;
}

/** A template's text with its Helm actions where their output will be. */
function withActions({ content, file }: Body): string {
  return content.text.replaceAll(HOLE, (_, start: number) => {
    const written = sliceOf(file.text, toFileSpan(content, { start, end: start + 1 })).trim();
    return written.startsWith("{{") && written.endsWith("}}") ? written : "{{…}}";
  });
}
