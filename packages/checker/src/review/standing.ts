// Finds the recorded findings again in the project as it is now.

import {
  folderOf,
  isWithin,
  joinPath,
  type ProjectView,
  type PromptText,
  type Resource,
  type SourceFile,
} from "@adl/model";
import { FileSlice, hasHole } from "@adl/parser";
import { appendTo, getOrCompute } from "@adl/util";
import { meetingsOf, promptsIn, type ReviewPrompt } from "./prompts.ts";
import type { Citation, RecordedFinding } from "./record.ts";
import { citationKey, Statements, type ReviewStatement } from "./statements.ts";

/** In a chart as it is written, Helm has yet to say who gets these. */
function mayJoinAny({ holder }: ReviewPrompt, hasOpenRefs: boolean): boolean {
  if (holder.kind === "skill") return hasHole(holder.crew?.text ?? "");
  if (holder.kind === "fragment") return holder.format === "manifest";
  return holder.kind === "module" && (hasOpenRefs || hasHole(holder.name));
}

export interface PlacedFinding {
  readonly statements: readonly ReviewStatement[];
  /** The agent or skill in whose prompt they meet. */
  readonly holder: Resource;
}

export class FindingPlacer {
  private readonly pages = new WeakMap<SourceFile, PromptText>();
  private readonly cited = new WeakMap<PromptText, readonly ReviewStatement[]>();
  private readonly keys: ReadonlySet<string>;
  /** Most texts have no cited statement, and a search for the longest word of each spares them a parse. */
  private readonly longestWords: RegExp;
  /** Absolute. */
  readonly pagePaths: readonly string[];

  constructor(
    private readonly root: string,
    private readonly findings: readonly (readonly [id: string, finding: RecordedFinding])[],
    private readonly statements = new Statements(),
  ) {
    const citations = findings.flatMap(([, { statements }]) => statements);
    const longest = ({ text }: Citation): string =>
      (text.match(/\w{1,40}/g) ?? []).reduce((most, word) => (word.length > most.length ? word : most), "");
    this.keys = new Set(citations.map(citationKey));
    this.longestWords = new RegExp([...new Set(citations.map(longest))].join("|"));
    this.pagePaths = [...new Set(citations.flatMap(({ file, isPage }) => (isPage ? joinPath(root, file) : [])))];
  }

  /** Each finding that stands, by its id. `read` gives a skill's page. */
  place(
    project: ProjectView,
    resources: readonly Resource[],
    read: (path: string) => SourceFile,
  ): Map<string, PlacedFinding> {
    const readPage = (path: string): PromptText => {
      const file = read(path);
      return getOrCompute(this.pages, file, () => ({ file, content: new FileSlice(file.text) }));
    };
    // A page that has moved may be in any skill.
    const hasMoved = this.pagePaths.some((path) => !project.environment.files.exists(path));
    const prompts = promptsIn(project, resources, ({ file }) =>
      hasMoved || this.pagePaths.some((path) => isWithin(folderOf(file.path), path)) ? readPage : undefined,
    );
    const promptsByText = new Map<PromptText, ReviewPrompt[]>();
    for (const prompt of prompts) for (const text of prompt.holds) appendTo(promptsByText, text, prompt);
    const byKey = new Map<string, ReviewStatement[]>();
    for (const text of promptsByText.keys())
      for (const statement of this.citedIn(text)) appendTo(byKey, citationKey(statement), statement);
    const hasOpenRefs = resources.some(
      (agent) => agent.kind === "agent" && (agent.hasOpenRefs || agent.promptRefs.some(({ text }) => hasHole(text))),
    );
    const open = new Set(prompts.flatMap((prompt) => (mayJoinAny(prompt, hasOpenRefs) ? [...prompt.holds] : [])));

    const placed = new Map<string, PlacedFinding>();
    for (const [id, { statements }] of this.findings) {
      const candidates = statements.map((citation) =>
        this.candidatesFor(project, citation, byKey.get(citationKey(citation)) ?? [], statements.length > 1),
      );
      const around = candidates.flat().flatMap(({ source }) => promptsByText.get(source) ?? []);
      for (const prompt of new Set(around)) {
        const meetings = meetingsOf(prompt).map((meets) => choose(candidates, (text) => meets(text) || open.has(text)));
        const found = meetings.find(Boolean);
        if (!found) continue;
        placed.set(id, { statements: found, holder: prompt.holder });
        break;
      }
    }
    return placed;
  }

  private citedIn(text: PromptText): readonly ReviewStatement[] {
    return getOrCompute(this.cited, text, () =>
      this.longestWords.test(text.content.text)
        ? this.statements.of(text).filter((statement) => this.keys.has(citationKey(statement)))
        : [],
    );
  }

  /** Those in its own file, the likeliest first. If it has left that file, a lone statement elsewhere may be a mere twin. */
  private candidatesFor(
    { environment }: ProjectView,
    { file, repeat = 0 }: Citation,
    all: readonly ReviewStatement[],
    hasCompany: boolean,
  ): readonly ReviewStatement[] {
    const path = joinPath(this.root, file);
    const own = all.filter(({ source }) => source.file.path === path);
    if (own.length > repeat) return [...own.slice(repeat), ...own.slice(0, repeat)];
    return hasCompany || !environment.files.exists(path) ? [...own, ...all] : own;
  }
}

/** One candidate from each list, all different, or nothing. */
function choose(
  candidates: readonly (readonly ReviewStatement[])[],
  meets: (text: PromptText) => boolean,
): ReviewStatement[] | undefined {
  const chosen: ReviewStatement[] = [];
  for (const list of candidates) {
    const next = list.find((statement) => meets(statement.source) && !chosen.includes(statement));
    if (!next) return undefined;
    chosen.push(next);
  }
  return chosen;
}
