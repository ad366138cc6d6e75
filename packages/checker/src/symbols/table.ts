// The symbol table: what each name in a project stands for, and where each symbol is defined and used. Files keep only
// their definitions. Uses are resolved when they are asked for, so a check pays nothing for those that it never reads.

import {
  compareLocations,
  kindNamedBy,
  quote,
  resourceAt,
  yamlStepsTo,
  type DefiningText,
  type FileSummary,
  type FileSyntax,
  type Local,
  type Location,
  type NameRole,
  type NameSymbol,
  type NameUse,
  type ProjectEnvironment,
  type ProjectView,
  type Resource,
  type ScenarioText,
  type SubjectSymbol,
} from "@adl/model";
import {
  DEFINE_CATEGORIES,
  entriesOf,
  fromFileOffset,
  parseAdl,
  STATEMENT_KEYWORDS,
  toFileSpan,
  touches,
  trimBlanks,
  type MappedText,
  type Span,
  type Tree,
  type YamlScalar,
} from "@adl/parser";
import { memberKey } from "../types/type.ts";
import { configurationUses, toolDefinitions } from "./configuration.ts";
import { definitionsIn } from "./definitions.ts";
import { WordSettings } from "./literals.ts";
import { kindsNamedAt, NAME_WORD, occurrencesOf, placeKey, wordAt, type NamedKind } from "./naming.ts";
import { resolveInProse, resolveWord, resourcesNamed, resourceSymbol } from "./resolve.ts";
import { inclusionsOf, localsOfferedAt, resolveLocal, textsReadWith, type HeldText } from "./scopes.ts";
import { subjectNameAt, usesOfSubject } from "./subjects.ts";

/** What the table reads of a project. */
export interface SymbolSource {
  readonly view: ProjectView;
  readonly environment: ProjectEnvironment;
  readonly resources: readonly Resource[];
  paths(): Iterable<string>;
  summaryOf(path: string): FileSummary | undefined;
  /** The file with its trees. */
  syntaxOf(path: string): FileSummary | undefined;
}

interface PlacedText extends HeldText {
  readonly settings: () => WordSettings;
  /** The host reads these names, and no other text reaches it. */
  readonly scenario?: ScenarioText;
}

const RESERVED = new Set<string>([
  ...STATEMENT_KEYWORDS,
  ...DEFINE_CATEGORIES,
  ..."AND OR NOT AS STEP END CONTAINED WITHIN CONTAIN CONTAINS REFLECTS DEFER true false null True False None".split(
    " ",
  ),
]);

const SUBJECT_NAME = /^[\p{L}_][\p{L}\p{N}_'’-]*(?: [\p{L}\p{N}_'’-]+){0,3}$/u;
const JOINING_WORD = /^(?:and|or|but|as|is|are|if|when|then|unless)$/i;

/** It holds for one state of the project: make another after an edit. */
export class SymbolTable {
  private readonly view: ProjectView;
  private readonly syntaxes = new Map<string, FileSyntax | undefined>();
  private readonly texts = new Map<MappedText, PlacedText>();

  constructor(private readonly project: SymbolSource) {
    this.view = project.view;
  }

  /** The name that a cursor touches. */
  useAt(path: string, offset: number): NameUse | undefined {
    const summary = this.project.summaryOf(path);
    if (!summary) return undefined;
    const { file } = summary;
    const placed = this.textAt(summary, offset);
    if (placed) {
      const { content, includes, definitions } = placed.text;
      const inner = fromFileOffset(content, offset);
      const { target, pathSpan } = includes.find((each) => touches(each.pathSpan, inner)) ?? {};
      if (pathSpan && target !== undefined)
        return { file, ...toFileSpan(content, pathSpan), symbol: { kind: "file", name: target }, role: "reference" };
      const word = definitions.find((each) => touches(each, inner)) ?? wordAt(content.text, inner);
      const use = word && this.useInText(placed, word);
      const isSure = use && use.role !== "mention" && !declarationIn(use);
      return isSure ? use : (this.subjectAt(file, offset) ?? (use && this.asSubject(use)));
    }
    const holder = resourceAt(summary, offset);
    const value = yamlStepsTo(this.syntaxOf(path), offset).at(-1)?.value;
    const spans = [holder, value?.kind === "scalar" ? value : undefined, wordAt(file.text, offset)];
    return spans
      .map((span) => span && touches(span, offset) && this.useOutsideTexts(summary, span))
      .find((use) => !!use);
  }

  /** The constants and components that a file's prompts and scenarios define or name. */
  localUsesIn(path: string): NameUse[] {
    const summary = this.project.summaryOf(path);
    const { bodies, scenarios } = this.syntaxOf(path);
    return [...bodies, ...scenarios].flatMap(({ content }) => {
      const placed = summary && this.textAt(summary, content.fileStart(0));
      if (!placed) return [];
      const known = new Set(
        [...textsReadWith(this.view, placed)].flatMap((text) => text.definitions.map(({ name }) => name)),
      );
      return [...content.text.matchAll(NAME_WORD)].flatMap(({ 0: word, index }) => {
        const use = known.has(word) ? this.useInText(placed, { start: index, end: index + word.length }) : undefined;
        return use?.symbol.kind === "local" ? use : [];
      });
    });
  }

  /** What a text can name at a file offset. */
  localsAt(path: string, offset: number): Local[] {
    const summary = this.project.summaryOf(path);
    const placed =
      summary && (this.textAt(summary, offset) ?? this.textAt(summary, trimBlanks(summary.file.text, 0, offset)));
    return placed ? localsOfferedAt(this.view, placed, lastWrittenBefore(placed.text.content, offset)) : [];
  }

  /** What a name would stand for after these words, as in "defer to ". Likeliest first. */
  kindsNamedAfter(words: string): readonly NamedKind[] {
    return kindsNamedAt(`${words}a-b`, { start: words.length, end: words.length + 3 });
  }

  /** Why a constant or a component that is written at these places cannot have a name. */
  localNameProblem(name: string, places: readonly Location[]): string | undefined {
    if (name.match(NAME_WORD)?.[0] !== name || !/^[\p{L}_]/u.test(name))
      return "A name starts with a letter, and has letters, digits, underscores and single hyphens.";
    if (RESERVED.has(name)) return `${name} is a keyword.`;
    if (this.project.environment.catalogue.has(name)) return `${quote(name)} is the name of a tool.`;
    const isTaken = places.some(({ file, start }) => {
      const summary = this.project.summaryOf(file.path);
      const placed = summary && this.textAt(summary, start);
      return placed && resolveLocal(this.view, placed, name, fromFileOffset(placed.text.content, start)).length > 0;
    });
    return isTaken ? `${quote(name)} is already defined.` : undefined;
  }

  /** Why a subject or a member cannot have a name. */
  subjectNameProblem({ name: old, siblings }: SubjectSymbol, name: string): string | undefined {
    if (!SUBJECT_NAME.test(name)) return "A name is up to four words of letters, digits, underscores and hyphens.";
    const reserved = name.split(" ").find((word) => RESERVED.has(word) || JOINING_WORD.test(word));
    if (reserved !== undefined) return `${quote(reserved)} would change how a condition is read.`;
    const isTaken = siblings.some(
      (other) => memberKey(other) === memberKey(name) && memberKey(other) !== memberKey(old),
    );
    return isTaken ? `${quote(name)} is already in use.` : undefined;
  }

  /** What the host does with a constant that it reads by its name. */
  hostUseOf({ text, definition }: Local): string | undefined {
    return this.texts.get(text.content)?.scenario?.vocabulary.constants.get(definition.name);
  }

  definitionsOf(symbol: NameSymbol): Location[] {
    switch (symbol.kind) {
      case "resource":
        return [...symbol.resources];
      case "local":
        return symbol.locals.map(locationOfLocal);
      case "subject":
      case "member":
        return symbol.tool ? toolDefinitions(this.project.environment, symbol.tool) : [...symbol.definitions];
      case "file": {
        const file = this.project.summaryOf(symbol.name)?.file;
        return file ? [{ file, start: 0, end: 0 }] : [];
      }
      case "tool":
        return toolDefinitions(this.project.environment, symbol.name);
    }
  }

  /** Every reference and mention, in order. */
  usesOf(symbol: NameSymbol): NameUse[] {
    if ("subject" in symbol) return usesOfSubject(this.view, this.project.resources, symbol).sort(compareLocations);
    if (symbol.kind === "file") {
      return inclusionsOf(this.view, symbol.name).map(({ text, pathSpan }) => ({
        file: text.file,
        ...toFileSpan(text.content, pathSpan),
        symbol,
        role: "reference",
      }));
    }
    const defined = this.definitionsOf(symbol);
    const homes = new Set(defined.map(({ file }) => file.path));
    const keys = new Set(defined.map(placeKey));
    const isSame = (other: NameSymbol): boolean =>
      other.kind === symbol.kind &&
      (other.kind === "tool" || this.definitionsOf(other).some((each) => keys.has(placeKey(each))));
    const uses = configurationUses(this.project.environment, symbol);
    for (const path of this.project.paths()) {
      const summary = this.project.summaryOf(path);
      if (!summary || summary.file.origin === "generated") continue;
      const { file } = summary;
      for (const span of occurrencesOf(symbol.name, file.text)) {
        const use = this.useOf(summary, span);
        if (keys.has(placeKey({ file, ...span }))) continue;
        if (use && isSame(use.symbol)) uses.push(use);
        else if (mayAlsoMean(symbol, use, homes.has(path))) uses.push({ file, ...span, symbol, role: "mention" });
      }
    }
    return uses.sort(compareLocations);
  }

  private subjectAt(file: Location["file"], offset: number): NameUse | undefined {
    const summary = this.project.summaryOf(file.path);
    const holder = summary && resourceAt(summary, offset);
    return holder && subjectNameAt(this.view, holder, offset);
  }

  /** Outside conditions, a declared name only mentions its subject. */
  private asSubject(use: NameUse): NameUse {
    const declared = declarationIn(use);
    const symbol = declared && this.subjectAt(declared.file, declared.start)?.symbol;
    return symbol ? { ...use, symbol, role: "mention" } : use;
  }

  private useOf(summary: FileSummary, span: Span): NameUse | undefined {
    const placed = this.textAt(summary, span.start);
    if (!placed) return this.useOutsideTexts(summary, span);
    const start = fromFileOffset(placed.text.content, span.start);
    const isInPath = placed.text.includes.some(({ pathSpan }) => touches(pathSpan, start));
    return isInPath
      ? this.useAt(summary.file.path, span.start)
      : this.useInText(placed, { start, end: start + span.end - span.start });
  }

  private useInText(placed: PlacedText, word: Span): NameUse | undefined {
    const { file, content } = placed.text;
    const found = resolveWord(this.view, placed, word, placed.settings().of(word));
    return found && { file, ...toFileSpan(content, word), ...found };
  }

  /** A resource's own name, the value of a field that names something, or a word in a description or a comment. */
  private useOutsideTexts(summary: FileSummary, { start, end }: Span): NameUse | undefined {
    const { file } = summary;
    const holder = resourceAt(summary, start);
    const placed = (symbol: NameSymbol | undefined, role: NameRole): NameUse | undefined =>
      symbol && { file, start, end, symbol, role };
    if (!holder || start === end) return undefined;
    if (holder.start === start && holder.end === end) {
      const alike = resourcesNamed(this.view, holder.kind, holder.name, holder).filter((each) => each.file === file);
      return holder.kind === "unknown"
        ? undefined
        : placed(resourceSymbol(alike.includes(holder) ? alike : [holder]), "definition");
    }
    const steps = yamlStepsTo(this.syntaxOf(file.path), start);
    const { parent, value } = steps.at(-1) ?? {};
    const kind = kindNamedBy(steps);
    if (kind && value?.kind === "scalar" && value.start === start && value.end === end) {
      if (kind === "tool") return placed({ kind, name: value.text }, "reference");
      const namespace = entriesOf(parent).find(({ key }) => key.text === "namespace")?.value;
      const from = namespace?.kind === "scalar" ? { file, namespace: namespace.text } : holder;
      return placed(resourceSymbol(resourcesNamed(this.view, kind, value.text, from)), "reference");
    }
    const found = resolveInProse(this.view, holder, file.text, { start, end });
    return found && placed(found.symbol, found.role);
  }

  /** The prompt or scenario around a file offset. Most are in the file's summary, and need no second reading of it. */
  private textAt(summary: FileSummary, offset: number): PlacedText | undefined {
    const holder = resourceAt(summary, offset);
    const isHere = ({ content }: { content: MappedText }): boolean => touches(extentOfText(content), offset);
    const body = holder && "body" in holder ? holder.body : undefined;
    if (body && isHere(body)) {
      const keptTree = (): Tree | undefined => summary.syntax?.bodies.find((parsed) => parsed.summary === body)?.tree;
      return this.place(body, holder, () => keptTree() ?? parseAdl(body.content.text));
    }
    const { bodies, scenarios } = this.syntaxOf(summary.file.path);
    const other = bodies.find(isHere);
    if (other) return this.place(other.summary, holder, () => other.tree);
    const scenario = scenarios.find(isHere);
    if (!scenario) return undefined;
    const { content, tree } = scenario;
    const text = this.texts.get(content)?.text ?? {
      file: summary.file,
      content,
      definitions: definitionsIn(tree),
      includes: [],
    };
    return this.place(text, holder, () => tree, scenario);
  }

  private place(
    text: DefiningText,
    holder: Resource | undefined,
    treeOf: () => Tree,
    scenario?: ScenarioText,
  ): PlacedText {
    let settings: WordSettings | undefined;
    const placed = this.texts.get(text.content) ?? {
      text,
      holder,
      settings: () => (settings ??= new WordSettings(treeOf())),
      ...(scenario && { scenario }),
    };
    this.texts.set(text.content, placed);
    return placed;
  }

  private syntaxOf(path: string): FileSyntax {
    if (!this.syntaxes.has(path)) this.syntaxes.set(path, this.project.syntaxOf(path)?.syntax);
    return this.syntaxes.get(path) ?? { documents: [], bodies: [], scenarios: [] };
  }
}

export function locationOfLocal({ text, definition }: Local): Location {
  return { file: text.file, ...toFileSpan(text.content, definition) };
}

function declarationIn({ symbol }: NameUse): Location | undefined {
  const isDeclared = symbol.kind === "local" && symbol.locals[0].definition.value?.type === "type";
  return isDeclared ? locationOfLocal(symbol.locals[0]) : undefined;
}

/** Where a text lies in its file. A YAML scalar knows that without mapping its text. */
export function extentOfText(content: MappedText): Span {
  return "style" in content ? (content as YamlScalar) : toFileSpan(content, { start: 0, end: content.text.length });
}

/** A scope ends with its last word, and a cursor on the next line is still in it. */
function lastWrittenBefore(content: MappedText, fileOffset: number): number {
  return content.text.slice(0, fromFileOffset(content, fileOffset)).trimEnd().length;
}

/** Whether a word that is not resolved to a symbol may mean it all the same, so that a rename has to ask. */
function mayAlsoMean(symbol: NameSymbol, use: NameUse | undefined, isInItsFile: boolean): boolean {
  if (symbol.kind !== "resource") return !use && isInItsFile && symbol.kind === "local";
  // A skill's main component often repeats its name.
  if (use?.symbol.kind === "local") return isInItsFile || use.role === "mention";
  return (
    use?.role === "mention" &&
    use.symbol.kind === "resource" &&
    use.symbol.resources[0].kind !== symbol.resources[0].kind
  );
}
