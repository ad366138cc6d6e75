// What `adl inspect` shows of a text: each rule with its reading, the subjects with their types, and the tables.

import {
  locate,
  type Agent,
  type Body,
  type Location,
  type ProjectView,
  type PromptText,
  type Resource,
} from "@adl/model";
import { sliceOf, touches, Words, type Span, type When } from "@adl/parser";
import { appendTo } from "@adl/util";
import { readingOf, wordsAt, type ReadingLine } from "./meaning/explain.ts";
import type { RuleForm, Understanding } from "./meaning/form.ts";
import { meaningOf, stemOf, verbMeaning } from "./meaning/lexicon/lexicon.ts";
import { agentsGetting, partOf, partsOfAgent, partsOfBody } from "./meaning/prompts/parts.ts";
import { scopesAround } from "./meaning/reading/directives.ts";
import { typesOf } from "./types/hooks.ts";
import { typeOf } from "./types/subjects.ts";
import type { CheckedTable } from "./types/tables/table.ts";
import { describeType } from "./types/type.ts";

export interface InspectedRule {
  readonly location: Location;
  /** As written, on one line. */
  readonly text: string;
  readonly understanding: Understanding;
  readonly reading: readonly ReadingLine[];
}

export interface InspectedSubject {
  readonly name: string;
  /** In words, or `unknown`. */
  readonly type: string;
  readonly isDeclared: boolean;
  readonly uses: readonly Location[];
}

export interface InspectedTable {
  readonly location: Location;
  /** One or two. */
  readonly subjects: readonly string[];
  /** Each has a label for each subject. One with no rule is a hole. */
  readonly cells: readonly {
    readonly labels: readonly string[];
    readonly outcomes: readonly string[];
    readonly isHole: boolean;
  }[];
}

/** The stems of the words of a text, and of the parts of its names. */
function stemsIn(text: string): string[] {
  const spaced = text.replace(/[_/`"()=-]|\.(?=\w)/g, " ");
  const words = new Words(spaced, { start: 0, end: spaced.length }).list.filter(
    ({ kind }) => kind.tag === "Word" || kind.tag === "Amount",
  );
  return words.map(({ base }) => stemOf(verbMeaning(meaningOf(base))));
}

/** A test of whether a text has each of these words in some form. */
function matcherFor(words: string | undefined): (text: string) => boolean {
  if (words === undefined) return () => true;
  const wanted = stemsIn(words);
  return (text) => {
    const own = stemsIn(text);
    return wanted.every((stem) => own.some((each) => each === stem || (stem.length > 3 && each.startsWith(stem))));
  };
}

function withConditions(source: string, { directive }: RuleForm): string {
  const conditions = scopesAround(directive.scope).flatMap(({ kind, head }) =>
    kind === "when" ? (head as When).condition : [],
  );
  return [...conditions, directive].map((span) => sliceOf(source, span)).join(" ");
}

export function inspectRules(body: Body, about?: string): InspectedRule[] {
  const { forms, reader } = partOf(body).rules;
  const isWanted = matcherFor(about);
  return forms.flatMap((form) => {
    if (!isWanted(withConditions(reader.source, form))) return [];
    const { start, end, text, items } = form.directive;
    const span = { start, end: items.length > 0 ? end : text.end };
    const written = sliceOf(reader.source, span).replace(/\s+/g, " ").replaceAll("\uFDD0", "…");
    return {
      location: locate(body, span),
      text: written,
      understanding: form.understanding,
      reading: readingOf(reader.source, form),
    };
  });
}

const subjectNamesOf = ({ axes }: CheckedTable): string[] => axes.map(({ name }) => name);

function drawingOf(table: CheckedTable): InspectedTable {
  const { part, rows, cells, rest } = table;
  const { source } = part.rules.reader;
  const outcomeOf = (spans: readonly Span[]): string =>
    spans.map(({ start, end }) => wordsAt(source, start, end)).join("; ");
  return {
    location: locate(part.text, { start: rows[0]?.when.start ?? 0, end: rows.at(-1)?.when.end ?? 0 }),
    subjects: subjectNamesOf(table),
    cells: cells.map(({ labels, rows: own }) => ({
      labels,
      outcomes:
        own.length === 0 && rest
          ? [outcomeOf([rest])]
          : own.map(({ when }) => outcomeOf(when.directives.map(({ text }) => text))),
      isHole: own.length === 0 && !rest,
    })),
  };
}

/** A table as rows of text, the first of which is its head. A grid has a column for each value of its second subject. */
export function layoutOf(
  { subjects, cells }: Pick<InspectedTable, "subjects" | "cells">,
  show: (text: string, isHole?: boolean) => string = (text) => text,
): string[][] {
  const rows = new Map<string, string[]>();
  for (const { labels, outcomes, isHole } of cells)
    appendTo(rows, labels[0] ?? "", show(isHole ? "NO RULE" : outcomes.join(" AND "), isHole));
  const head = [subjects.join(" \\ "), ...new Set(cells.map(({ labels }) => labels[1] ?? "outcome"))];
  return [head.map((text) => show(text)), ...[...rows].map(([label, texts]) => [show(label), ...texts])];
}

/** Those of a resource's own text. */
export function inspectTypes(
  project: ProjectView,
  holder: Resource,
  body: Body,
  about?: string,
): { readonly subjects: InspectedSubject[]; readonly tables: InspectedTable[] } {
  const { subjects, tables = [] } = typesOf(project, holder, true) ?? {};
  const isWanted = matcherFor(about);
  return {
    tables: tables
      .filter((table) => table.part.text === body && isWanted(subjectNamesOf(table).join(" ")))
      .map(drawingOf),
    subjects: (subjects?.all ?? []).flatMap((subject) => {
      const uses = subject.uses.filter(({ part }) => part.text === body).map(({ test }) => locate(body, test));
      const type = typeOf(subject);
      return uses.length === 0 || !isWanted(subject.name)
        ? []
        : {
            name: subject.name,
            type: type ? describeType(type) : "unknown",
            isDeclared: subject.declaration !== undefined,
            uses,
          };
    }),
  };
}

/** The table that has a row at an offset of a resource's own text. */
export function inspectTableAt(
  project: ProjectView,
  holder: Resource,
  body: Body,
  offset: number,
): InspectedTable | undefined {
  const table = typesOf(project, holder, true)?.tables.find(
    ({ part, rows }) => part.text === body && rows.some(({ when }) => touches(when, offset)),
  );
  return table && drawingOf(table);
}

/** For each text, the agents that get it: in their prompt, in a skill, or as a fragment of either. */
export function agentsByText(project: ProjectView, resources: readonly Resource[]): Map<PromptText, Agent[]> {
  const agents = new Map<PromptText, Agent[]>();
  const add = (texts: readonly { readonly text: PromptText }[], agent: Agent): void => {
    for (const { text } of texts) if (!agents.get(text)?.includes(agent)) appendTo(agents, text, agent);
  };
  for (const resource of resources) {
    if (resource.kind === "skill")
      for (const agent of agentsGetting(project, resource)) add(partsOfBody(project, resource.body), agent);
    if (resource.kind !== "agent") continue;
    add(partsOfAgent(project, resource), resource);
    for (const { body } of project.runtimeOf(resource)?.skills?.(project, resource) ?? [])
      add(partsOfBody(project, body), resource);
  }
  return agents;
}
