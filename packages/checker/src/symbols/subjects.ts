// Where subjects and the members of their lists are written. Which of them a word stands for follows from the types of
// each prompt that holds it.

import {
  locate,
  type Location,
  type NameRole,
  type NameUse,
  type ProjectView,
  type Resource,
  type SubjectSymbol,
} from "@adl/model";
import { sliceOf, spansOf, touches, Words, type Span } from "@adl/parser";
import { appendTo, escapeRegExp } from "@adl/util";
import { partsOfBody } from "../meaning/prompts/parts.ts";
import { assignmentsIn, type Assignment } from "../types/assignments.ts";
import type { PlacedDeclaration } from "../types/environment.ts";
import { typesOf } from "../types/hooks.ts";
import { sourceOf } from "../types/problem.ts";
import { typeOf, valueSpanOf, type Subject, type Subjects, type Use } from "../types/subjects.ts";
import { describeType, memberOf, type Member } from "../types/type.ts";
import { meaningsOfName } from "../types/uses.ts";
import { placeKey } from "./naming.ts";
import { inclusionsOf } from "./scopes.ts";

type SubjectUse = NameUse & { readonly symbol: SubjectSymbol };

/** `order status` is also written `Order status` and `order_status`. */
function spellingsOf(name: string): RegExp {
  const words = name.split(/[\s_-]+/).map(escapeRegExp);
  return new RegExp(String.raw`(?<![\p{L}\p{N}_-])${words.join(String.raw`[\s_-]+`)}(?![\p{L}\p{N}_-])`, "giu");
}

/** The words of a test that name its subject. In `and below 5` there are none. */
function namingOf({ subject: { name, words }, part, test }: Use): (Location & { readonly role: NameRole }) | undefined {
  const [spelt] = spansOf(spellingsOf(name), sliceOf(sourceOf(part), test));
  if (spelt)
    return {
      ...locate(part.text, { start: test.start + spelt.start, end: test.start + spelt.end }),
      role: "reference",
    };
  const written = new Words(sourceOf(part), test);
  const isNaming = written.list.map(({ text }) => meaningsOfName(text).some((meaning) => words.includes(meaning)));
  const [from, last] = [isNaming.indexOf(true), isNaming.lastIndexOf(true)];
  return from < 0 ? undefined : { ...locate(part.text, written.spanOf({ from, to: last + 1 })), role: "paraphrase" };
}

function namesOfSubject(
  subjects: Subjects,
  subject: Subject,
  siblings: readonly string[],
  assignments: readonly Assignment[],
): SubjectUse[] {
  const { declaration, uses } = subject;
  const copies = declaration ? subjects.environment.copiesOf(declaration) : [];
  const placesOf = (spanIn: (copy: PlacedDeclaration) => Span | undefined): Location[] =>
    copies.flatMap((copy) => {
      const span = spanIn(copy);
      return copy.part && span ? locate(copy.part.text, span) : [];
    });
  const namings = uses.flatMap((use) => namingOf(use) ?? []);
  const own = assignments.filter((each) => copies.includes(each.declaration));
  const assigned = own.flatMap(({ part, lead }) =>
    spansOf(spellingsOf(subject.name), sliceOf(sourceOf(part), lead))
      .slice(-1)
      .map(({ start, end }) => locate(part.text, { start: lead.start + start, end: lead.start + end })),
  );
  const first = namings.find(({ role }) => role === "reference") ?? namings[0];
  const type = typeOf(subject);
  const symbol: SubjectSymbol = {
    kind: "subject",
    name: !declaration && first?.role === "reference" ? sliceOf(first.file.text, first) : subject.name,
    subject: subject.name,
    type: type && describeType(type),
    origin: declaration?.origin ?? "uses",
    tool: declaration?.tool,
    definitions: declaration ? placesOf(({ span }) => span) : first ? [first] : [],
    siblings,
  };
  const members = declaration?.type.members ?? [];
  const texts = members.map(({ text }) => text);
  const namesOfMember = ({ key, text }: Member): SubjectUse[] => {
    const definitions = placesOf((copy) => memberOf(copy.type, key)?.span);
    const member: SubjectSymbol = { ...symbol, kind: "member", name: text, definitions, siblings: texts };
    const tests = uses.filter(({ value }) => value?.key === key).map((use) => locate(use.part.text, valueSpanOf(use)));
    const values = own.flatMap((each) => (each.key === key ? locate(each.part.text, each.span) : []));
    return [...named(definitions, member, "definition"), ...named([...tests, ...values], member, "reference")];
  };
  return [
    // The name of a list constant stands for the constant.
    ...named(symbol.origin === "constant" ? [] : placesOf(({ span }) => span), symbol, "definition"),
    ...namings.map((naming) => ({ ...naming, symbol })),
    ...named(assigned, symbol, "reference"),
    ...members.flatMap(namesOfMember),
  ];
}

/** The subjects that a text declares and no rule tests. */
function untested({ all, environment }: Subjects): Subject[] {
  const tested = new Set(all.flatMap(({ declaration }) => (declaration ? environment.copiesOf(declaration) : [])));
  return environment.declarations
    .filter((declaration) => declaration.part && !tested.has(declaration))
    .map((declaration) => ({ id: -1, name: declaration.name, words: declaration.subject, declaration, uses: [] }));
}

function named(places: readonly Location[], symbol: SubjectSymbol, role: NameRole): SubjectUse[] {
  return places.map((place) => ({ ...place, symbol, role }));
}

/** In a resource's text, and in those that are read with it. */
function namesAround(project: ProjectView, holder: Resource): readonly SubjectUse[] {
  return project.memo(`subject-names:${placeKey(holder)}`, () => {
    const subjects = typesOf(project, holder, true)?.subjects;
    if (!subjects) return [];
    const all = [...subjects.all, ...untested(subjects)];
    const names = all.map(({ name }) => name);
    const parts = "body" in holder && holder.body ? partsOfBody(project, holder.body) : [];
    const assignments = parts.flatMap((part) => assignmentsIn(subjects.environment, part));
    return all.flatMap((subject) => namesOfSubject(subjects, subject, names, assignments));
  });
}

/** One for each place. A fragment is read with each text that includes it, and each of those may declare its subject. */
function merged(names: readonly SubjectUse[]): SubjectUse[] {
  const byPlace = new Map<string, SubjectUse[]>();
  for (const name of names) appendTo(byPlace, placeKey(name), name);
  return [...byPlace.values()].flatMap((readings) => {
    const declared = readings.filter(({ symbol }) => symbol.origin !== "uses");
    const [first] = declared;
    const definitions = new Map(declared.flatMap(({ symbol }) => symbol.definitions).map((at) => [placeKey(at), at]));
    return first
      ? { ...first, symbol: { ...first.symbol, definitions: [...definitions.values()] } }
      : readings.slice(0, 1);
  });
}

/** A resource, and those that include its text. */
function holdersOf(project: ProjectView, first: Resource): Resource[] {
  const holders = new Set([first]);
  for (const { file } of holders)
    for (const { holder } of inclusionsOf(project, file.path)) if (holder) holders.add(holder);
  return [...holders];
}

export function subjectNameAt(project: ProjectView, holder: Resource, offset: number): SubjectUse | undefined {
  const names = holdersOf(project, holder).flatMap((each) => namesAround(project, each));
  const here = merged(names.filter((name) => name.file.path === holder.file.path && touches(name, offset)));
  return here.find(({ symbol }) => symbol.origin !== "uses") ?? here[0];
}

function areSame(a: SubjectSymbol, b: SubjectSymbol): boolean {
  if (a.kind !== b.kind) return false;
  if (a.tool !== undefined) return a.tool === b.tool && a.subject === b.subject && a.name === b.name;
  return a.definitions.some((own) => b.definitions.some((other) => placeKey(own) === placeKey(other)));
}

/** The tests that have it, and as mentions the same words elsewhere in the texts that know it. */
export function usesOfSubject(project: ProjectView, resources: readonly Resource[], symbol: SubjectSymbol): NameUse[] {
  const anyWord = new RegExp(
    symbol.name
      .split(/[\s_-]+/)
      .map(escapeRegExp)
      .join("|"),
    "i",
  );
  const isHome = ({ file }: Resource): boolean => symbol.definitions.some((place) => place.file.path === file.path);
  // No other text sees what only a skill defines, so the thousands of a library need not be read.
  const isShared = symbol.tool !== undefined || resources.some((each) => each.kind !== "skill" && isHome(each));
  const readers = resources.flatMap((holder) => {
    const body = "body" in holder ? holder.body : undefined;
    const mayHaveIt =
      body && (body.includes.length > 0 || ((isShared || isHome(holder)) && anyWord.test(body.content.text)));
    return mayHaveIt ? { body, names: namesAround(project, holder) } : [];
  });
  const all = merged(readers.flatMap(({ names }) => names));
  const isOwn = (name: SubjectUse): boolean => areSame(name.symbol, symbol);
  const knowing = readers.filter(({ names }) => names.some(isOwn));
  const mentions = [...new Set(knowing.flatMap(({ body }) => partsOfBody(project, body).map(({ text }) => text)))]
    .flatMap((text) => spansOf(spellingsOf(symbol.name), text.content.text).map((span) => locate(text, span)))
    .filter(({ file, start }) => !all.some((name) => name.file.path === file.path && touches(name, start)));
  return [...all.filter((name) => isOwn(name) && name.role !== "definition"), ...named(mentions, symbol, "mention")];
}

/** The list of the subject that these words name at an offset of a resource's text. */
export function listNamedAt(
  project: ProjectView,
  holder: Resource,
  subject: string,
  offset: number,
): PlacedDeclaration | undefined {
  const text = "body" in holder ? holder.body : undefined;
  const mention = { words: meaningsOfName(subject), value: "", text, offset };
  return holdersOf(project, holder)
    .map((each) => typesOf(project, each, true)?.subjects.environment.declarationFor(mention))
    .find(Boolean);
}
