import { countTokens, crewCatalog, expandBody, injectedSkills, promptOfAgent, TOKENIZER } from "@adl/compiler";
import {
  absentModules,
  agentsLoading,
  allOfKind,
  modulesOf,
  printable,
  shareNamespace,
  type Agent,
  type Body,
  type Location,
  type ProjectView,
  type Resource,
} from "@adl/model";
import { hasHole, HOLE, sliceOf, toFileSpan } from "@adl/parser";
import { kindNameOf, nameList } from "../markup.ts";
import { toLocation } from "../positions.ts";
import type { Preview, PreviewPart } from "../protocol.ts";

/** A stretch of a prompt that one resource wrote. */
interface Piece {
  readonly owner: Resource;
  readonly body: Body;
}

/** What a model gets. `text` holds the expanded pieces in their order. */
interface Prompt {
  readonly role: string;
  readonly text: string;
  readonly pieces: readonly Piece[];
  readonly notes?: readonly string[];
}

function promptOf(view: ProjectView, resource: Resource): Prompt | undefined {
  const own = (role: string, body: Body): Prompt => ({
    role,
    text: expandBody(view, body),
    pieces: [{ owner: resource, body }],
  });
  switch (resource.kind) {
    case "skill":
      return resource.format !== "skill-md"
        ? {
            ...own("Put before the user's message when the coordinator selects this skill.", resource.body),
            text: injectedSkills(view, [resource]),
          }
        : own("Loaded when the agent picks this skill.", resource.body);
    case "module": {
      const agents = agentsLoading(view, resource);
      const role = agents.length > 0 ? `Part of the system prompt of ${nameList(agents)}.` : "No agent loads it.";
      return own(role, resource.body);
    }
    case "fragment":
      return own("Stands in for each INCLUDE of this file.", resource.body);
    case "agent":
      return agentPrompt(view, resource);
    default:
      return undefined;
  }
}

function agentPrompt(view: ProjectView, agent: Agent): Prompt {
  const role = "The system prompt.";
  const prompt = promptOfAgent(view, agent);
  if ("error" in prompt) return { role, text: "", pieces: [], notes: [`The text is not known: ${prompt.error}.`] };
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

function catalogOf(view: ProjectView, resource: Resource, crew: string): Prompt {
  const isMember = (member: Resource): boolean => member.crew?.text === crew && shareNamespace(member, resource);
  const skills = allOfKind(view, "skill").filter((skill) => skill.format !== "skill-md" && isMember(skill));
  const { text } = crewCatalog(view, allOfKind(view, "agent").filter(isMember), skills);
  return { role: "What the coordinator chooses agents and skills from.", text, pieces: [] };
}

/** `placeOf` says where the user wrote a resource. */
export function previewOf(
  view: ProjectView,
  resource: Resource,
  wantsCatalog: boolean,
  placeOf: (resource: Resource) => Location = (own) => own,
): Preview | undefined {
  const crew = resource.kind === "crew" ? resource.name : wantsCatalog ? resource.crew?.text : undefined;
  if (wantsCatalog && crew === undefined) return undefined;
  const prompt = crew === undefined ? promptOf(view, resource) : catalogOf(view, resource, crew);
  if (!prompt) return undefined;
  const parts = partsOf(view, prompt, placeOf);
  const isTemplated = hasHole(prompt.text) || [resource, ...prompt.pieces.map(({ owner }) => owner)].some(isInTemplate);
  return {
    title: printable(crew === undefined ? `${kindNameOf(resource)} ${resource.name}` : `catalog of ${crew}`),
    role: printable(prompt.role),
    parts,
    tokens: countTokens(parts.map(({ text }) => text).join("")),
    tokenizer: TOKENIZER,
    notes: (prompt.notes ?? []).map(printable),
    ...(isTemplated && { helm: "unrendered" }),
  };
}

function isInTemplate({ file }: Resource): boolean {
  return file.origin === "file" && /\/templates\/.*\.ya?ml$/.test(file.path) && file.text.includes("{{");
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
