// How many tokens a resource has, and whether Helm's values can change that.

import type { Project } from "@adl/checker";
import { countTokens, expandBody, promptOfAgent } from "@adl/compiler";
import {
  promptSourcesOf,
  type Agent,
  type Body,
  type Module,
  type Resource,
  type Skill,
  type SourceFile,
} from "@adl/model";
import {
  countLeading,
  hasHole,
  outlineHelm,
  toFileSpan,
  type Branch,
  type HelmOutline,
  type MappedText,
} from "@adl/parser";
import { derivedFrom, getOrCompute } from "@adl/util";
import { counted } from "./markup.ts";

export type Measured = Skill | Module | Agent;

export function isMeasured(resource: Resource): resource is Measured {
  return resource.kind === "skill" || resource.kind === "module" || resource.kind === "agent";
}

export interface Size {
  /** Such as "12 tokens". */
  readonly tokens: string;
  /** The count is of a template's text, with every branch and without what its actions print. */
  readonly isUnrendered: boolean;
}

/** A text without an INCLUDE keeps its count until it is edited. */
const tokensOf = derivedFrom((body: Body): number => countTokens(expandBody(undefined, body)));

/** It holds for one state of a project. */
export class Sizes {
  /** A project keeps the outline only of a template that is open. */
  private readonly outlines = new Map<SourceFile, HelmOutline>();

  constructor(private readonly project: Project) {}

  /** An exact count is that of `adl stats`. Nothing for a prompt that only its host can put together. */
  of(resource: Measured): Size | undefined {
    const { view } = this.project;
    const isAgent = resource.kind === "agent";
    const prompt = isAgent ? promptOfAgent(view, resource) : { text: expandBody(view, resource.body) };
    if (!("text" in prompt)) return undefined;
    const count = isAgent || resource.body.includes.length > 0 ? countTokens(prompt.text) : tokensOf(resource.body);
    const isUnrendered = hasHole(prompt.text) || (isAgent ? this.promptVaries(resource) : this.textVaries(resource));
    return { tokens: `${isUnrendered ? "about " : ""}${counted(count, "token")}`, isUnrendered };
  }

  /** The branch at an offset in a resource, unless all of the resource is in it. */
  branchWithin(resource: Resource, offset: number): Branch | undefined {
    const branch = this.outlineOf(resource)?.branches.at(offset);
    return branch?.condition === resource.branch?.condition ? undefined : branch;
  }

  private outlineOf(resource: Resource): HelmOutline | undefined {
    const { file } = resource;
    if (!isInTemplate(resource)) return undefined;
    return this.project.summaryOf(file.path)?.helm ?? getOrCompute(this.outlines, file, () => outlineHelm(file.text));
  }

  private promptVaries(agent: Agent): boolean {
    const sources = promptSourcesOf(this.project.view, agent);
    const isOptional = ({ branch }: { readonly branch: Branch | undefined }): boolean =>
      branch !== undefined && branch.condition !== agent.branch?.condition;
    return (
      agent.hasOpenRefs ||
      [...agent.promptRefs, ...sources].some(isOptional) ||
      sources.some((source) => this.textVaries(source))
    );
  }

  private textVaries(resource: Resource): boolean {
    const actions = this.outlineOf(resource)?.actions ?? [];
    const hasAction = (content: MappedText): boolean => {
      // Control actions after the last word belong to what follows.
      const { start, end } = toFileSpan(content, { start: 0, end: content.text.trimEnd().length });
      const first = actions[countLeading(actions, (action) => action.end <= start)];
      return (first !== undefined && first.start < end) || this.branchWithin(resource, start) !== undefined;
    };
    if (resource.kind === "config-map") return [...resource.data.values()].some(hasAction);
    return "body" in resource && resource.body !== undefined && hasAction(resource.body.content);
  }
}

export function isInTemplate({ isOutline, file }: Resource): boolean {
  return isOutline === true && file.text.includes("{{");
}
