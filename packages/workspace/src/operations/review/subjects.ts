// `adl review` in four steps. This file says what there is to review in a project: each prompt with its lines, its tools
// and a digest. plan.ts packs what has changed into requests, wording.ts words them, and answers.ts reads the replies.

import { isBody, promptsIn, Statements, type ReviewPrompt, type ReviewStatement } from "@adl/checker";
import { canExpand, includedBody } from "@adl/compiler";
import { parametersOf, type Agent, type ProjectView, type PromptText, type Resource } from "@adl/model";
import { FileSlice, HOLE, sliceOf } from "@adl/parser";
import { appendTo, getOrCompute } from "@adl/util";
import { sha256 } from "../../files/digest.ts";
import { writtenPathOf } from "../../files/helm.ts";
import { relativePath } from "../../files/paths.ts";
import type { RenderedSelection } from "../../projects/rendered.ts";

/** A statement at its place in a text. */
export interface Line {
  readonly statement: ReviewStatement;
  /** On one line, with its indent. */
  readonly shown: string;
  /** The line that it is nested under, or else the heading above it. */
  readonly head: Line | undefined;
}

export interface Subject extends ReviewPrompt {
  /** Its name in the record, such as `agent/lead`. */
  readonly key: string;
  readonly joins: readonly Subject[];
  /** For an agent whose tools are known. */
  readonly tools: readonly string[] | undefined;
  /** The texts that another subject has too, which is the one that is asked about them. */
  readonly background: ReadonlySet<PromptText>;
}

const LONGEST_TOOL_DESCRIPTION = 120;
const DEEPEST_INDENT = 12;

export const digestOf = (...parts: readonly string[]): string => sha256(parts.join("\0")).slice(0, 16);

export class Subjects {
  /** Those that the paths select. */
  readonly selected: readonly Subject[];
  readonly all: readonly Subject[];
  /** The selected files with a resource that cannot be read, or that is a template which nothing has rendered. */
  readonly unreadable: readonly string[];
  readonly statements = new Statements();
  readonly root: string;
  private readonly view: ProjectView;
  private readonly owners = new Map<PromptText, Resource>();
  private readonly lines = new Map<PromptText, readonly Line[]>();
  private readonly digests = new Map<Subject | PromptText, string>();

  constructor(
    readonly input: RenderedSelection,
    crew: string | undefined,
  ) {
    const { view, resources, environment } = input.project;
    this.view = view;
    this.root = environment.root;
    for (const resource of resources) if ("body" in resource && resource.body) this.owners.set(resource.body, resource);
    const readPage = (path: string): PromptText | undefined => {
      const file = environment.files.read(path);
      return file.unreadable === undefined ? { file, content: new FileSlice(file.text) } : undefined;
    };
    const paths = new Set(input.paths);
    const isInexact = (resource: Resource): boolean =>
      resource.kind === "unknown"
        ? !resource.isRemote && resource.file.origin !== "generated"
        : resource.isOutline === true && "body" in resource;
    const inexact = resources.filter((resource) => paths.has(resource.file.path) && isInexact(resource));
    this.unreadable = [...new Set(inexact.map((resource) => this.pathOf(resource)))];
    const prompts = promptsIn(view, resources, () => readPage);
    this.all = this.subjectsOf(
      prompts.filter(({ holder, texts }) => !holder.isOutline && texts.some(({ content }) => /\S/.test(content.text))),
    );
    const isAsked = ({ holder, holds, joins }: Subject): boolean =>
      [holder, ...holds].some(({ file }) => paths.has(file.path)) || joins.some(isAsked);
    this.selected = this.all.filter(
      (subject) => isAsked(subject) && (crew === undefined || (subject.holder.crew?.text ?? crew) === crew),
    );
  }

  private subjectsOf(prompts: readonly ReviewPrompt[]): Subject[] {
    const byName = new Map<string, ReviewPrompt[]>();
    const nameOf = ({ holder }: ReviewPrompt): string => `${holder.kind}/${holder.name}`;
    for (const prompt of prompts) appendTo(byName, nameOf(prompt), prompt);
    const subjects = new Map<ReviewPrompt, Subject>();
    const firstHolders = new Map<PromptText, ReviewPrompt>();
    for (const prompt of prompts) {
      const { holder, texts } = prompt;
      const namesakes = (byName.get(nameOf(prompt)) ?? []).filter((other) => other !== prompt);
      const sharesFile = namesakes.some((other) => other.holder.file === holder.file);
      const place = `${this.pathOf(holder)}${sharesFile ? ` ${holder.namespace ?? ""}` : ""}`;
      // Only texts that one earlier prompt has together have been compared with each other.
      const earlier = texts.flatMap((text) => firstHolders.get(text) ?? []);
      const [shared = []] = [...new Set(earlier)]
        .map((other) => texts.filter((text) => other.holds.has(text)))
        .sort((a, b) => b.length - a.length);
      subjects.set(prompt, {
        ...prompt,
        key: namesakes.length > 0 ? `${nameOf(prompt)} in ${place}` : nameOf(prompt),
        joins: prompt.joins.flatMap((agent) => subjects.get(agent) ?? []),
        tools: holder.kind === "agent" ? this.toolsOf(holder) : undefined,
        background: new Set(shared),
      });
      for (const text of texts) if (!firstHolders.has(text)) firstHolders.set(text, prompt);
    }
    return [...subjects.values()];
  }

  private toolsOf(agent: Agent): string[] | undefined {
    const listed = agent.gatewayOff ? [] : agent.enabledTools.map(({ text }) => text);
    if (!agent.gatewayOff && (listed.length === 0 || agent.hasOpenTools)) return undefined;
    const withheld = new Set(agent.disabledTools.map(({ text }) => text));
    return [...listed.filter((name) => !withheld.has(name)), ...(this.view.runtimeOf(agent)?.ownTools ?? [])];
  }

  /** Nothing for a tool that no saved list describes. */
  describeTool(name: string): string | undefined {
    const [tool] = this.view.environment.catalogue.named(name);
    if (!tool?.input) return undefined;
    const purpose = (tool.description ?? "").replace(/\s+/g, " ").slice(0, LONGEST_TOOL_DESCRIPTION);
    return `${name}(${parametersOf(tool)
      .map((parameter) => parameter.name)
      .join(", ")}) ${purpose}`.trim();
  }

  /** From the root. What Helm has rendered has the path of its template. */
  pathOf({ file }: Pick<PromptText, "file">): string {
    return relativePath(this.root, writtenPathOf(file));
  }

  ownerOf(text: PromptText): Resource | undefined {
    return this.owners.get(text);
  }

  /** With each fragment in place of its INCLUDE. */
  linesOf(text: PromptText): readonly Line[] {
    return getOrCompute(this.lines, text, () => this.splice(text, 0, undefined));
  }

  private splice(text: PromptText, margin: number, outer: Line | undefined): Line[] {
    const includes = isBody(text) && canExpand(this.view, text) ? text.includes : [];
    const lines = new Map<unknown, Line>();
    let heading = outer;
    return this.statements.of(text).flatMap((statement) => {
      const { span } = statement;
      const indent = Math.min(margin + span.indent, DEEPEST_INDENT);
      const head = lines.get(span.parent) ?? (span.kind === "comment" ? outer : heading);
      const inclusion = span.kind === "include" ? includes.find(({ start }) => start === span.start) : undefined;
      const fragment = inclusion && includedBody(this.view, inclusion);
      if (fragment) return this.splice(fragment, indent, head);
      const keepsLines = span.kind === "fence" || span.kind === "table";
      const words = keepsLines ? sliceOf(text.content.text, span).replace(/\s*\n\s*/g, " ⏎ ") : statement.text;
      const line = {
        statement,
        shown: " ".repeat(indent) + words.replace(/\s+/g, " ").replaceAll(HOLE, "{{…}}"),
        head,
      };
      lines.set(span, line);
      if (span.kind === "comment") heading = line;
      return line;
    });
  }

  /** It changes with the words and the tools of a prompt, and of those that it joins, and not with their layout. */
  digestOf(subject: Subject): string {
    const ofText = (text: PromptText): string =>
      getOrCompute(this.digests, text, () => digestOf(...this.linesOf(text).map(({ statement }) => statement.text)));
    return getOrCompute(this.digests, subject, () =>
      digestOf(
        ...subject.texts.map(ofText),
        JSON.stringify(subject.tools?.toSorted() ?? null),
        ...subject.joins.map((agent) => this.digestOf(agent)).sort(),
      ),
    );
  }
}
