import { posix } from "node:path";
import { AGENT_TOOLS } from "@adl/compiler";
import {
  allOfKind,
  folderOf,
  parametersOf,
  resourceAt,
  type Definition,
  type ParsedBody,
  type ResourceKind,
  type Tool,
} from "@adl/model";
import { DEFINE_CATEGORIES, lineStartAt, STATEMENT_KEYWORDS, statementsAt, type OpenCall } from "@adl/parser";
import { CompletionItemKind } from "vscode-languageserver/node";
import { resourcesOf, toolCallAt, type Block, type Document } from "../document.ts";
import { describeKeyword, describeLocal, describeParameter } from "../features/hover.ts";
import { markdown } from "../markup.ts";
import { AGENT_TOOLS_HELP, PROMPT_SNIPPETS } from "../vocabulary.ts";
import { completeMember } from "./members.ts";
import {
  escapeSnippet,
  inSentence,
  REST_OF_NAME,
  REST_OF_STRING,
  tailOf,
  toolSuggestion,
  type Suggestion,
  type Suggestions,
} from "./suggestion.ts";
import { resourceSuggestions } from "./yaml.ts";

/** `offset` is in the body's own text. */
export function completePrompt(document: Document, body: ParsedBody, offset: number): Suggestions | undefined {
  const line = body.text.slice(lineStartAt(body.text, offset), offset);
  const around = statementsAt(body.tree.statements, offset);
  if (around.at(-1)?.kind === "fence" || line.trimStart().startsWith("#")) return undefined;
  const typed = tailOf(line, /[\w-]/);
  const before = line.slice(0, line.length - typed.length);
  const isSource = body.use.format === "source";

  const path = /^\s*INCLUDE\s+"([^"]*)$/.exec(line)?.[1];
  if (path !== undefined)
    return isSource ? { typed: path, rest: REST_OF_STRING, items: includable(document) } : undefined;
  const call = toolCallAt(document, body, offset);
  if (call)
    return completeCall(localSuggestions(document, body, offset), call, typed, body.text.slice(offset, offset + 80));
  const placeholder = /\$\{([\w.]*)$/.exec(line.slice(-64))?.[1];
  if (placeholder !== undefined) {
    const item = { label: AGENT_TOOLS, kind: CompletionItemKind.Variable, documentation: markdown(AGENT_TOOLS_HELP) };
    return body.use.role === "skill" ? undefined : { typed: placeholder, rest: /^[\w.]*/, items: [item] };
  }
  if (/^\s*DEFINE\s+$/.test(before)) return inSentence(line, typed, DEFINE_CATEGORIES.map(keyword));
  if (/^\s*DEFINE\s+CONST\s+\S+\s+$/.test(before)) return inSentence(line, typed, [keyword("AS")]);
  if (/^\s*DEFINE\s+\w+\s+$/.test(before)) return undefined;

  const members = completeMember(document, body, line, offset);
  if (members) return members;

  const then = awaitsThen(body, offset - typed.length) ? [keyword("THEN")] : [];
  return {
    ...inSentence(line, typed, []),
    // A project may have thousands of names, and while a sentence is typed none is asked for.
    get items() {
      const words =
        before.trim() === "" ? statements(isSource) : namesAfter(document, body, offset, before.slice(-200));
      return [...then, ...words];
    },
  };
}

/** Every name that a sentence can hold. Those of the kinds that the words before call for come first. */
function namesAfter(document: Document, body: ParsedBody, offset: number, before: string): Suggestion[] {
  const { view, environment } = document.project;
  const holder = resourceAt(document.summary, body.content.fileEnd(offset));
  const locals = localSuggestions(document, body, offset);
  const resources = (kind: ResourceKind): Suggestion[] => resourceSuggestions(document, allOfKind(view, kind), holder);
  const isHosted = holder?.kind === "agent" && !holder.joinsCrew;
  const groups = {
    constant: locals.filter(({ kind }) => kind === CompletionItemKind.Constant),
    component: locals.filter(({ kind }) => kind !== CompletionItemKind.Constant),
    tool: environment.catalogue.tools.map(toolSuggestion),
    // An agent of another host is in no crew, so none can turn to it.
    agent: resourceSuggestions(
      document,
      allOfKind(view, "agent").filter(({ joinsCrew }) => joinsCrew !== isHosted),
      holder,
    ),
    skill: resources("skill"),
    module: resources("module"),
    crew: [],
  };
  const wanted = [
    ...(/\b(?:call|invoke|run|use|using|with) `?$/i.test(before) ? ["tool" as const] : []),
    ...document.symbols.kindsNamedAfter(before),
  ];
  const all = [...new Set([...wanted, ...(Object.keys(groups) as (keyof typeof groups)[])])].flatMap(
    (kind) => groups[kind],
  );
  // A skill's main component often repeats its name.
  const labels = new Set<string>();
  return all.filter(({ label }) => !labels.has(label) && labels.add(label));
}

function keyword(label: string): Suggestion {
  return { label, kind: CompletionItemKind.Keyword, snippet: `${label} `, documentation: describeKeyword(label) };
}

export function snippets(byLabel: Readonly<Record<string, string>>): Suggestion[] {
  return Object.entries(byLabel).map(([label, snippet]) => ({
    label,
    kind: CompletionItemKind.Snippet,
    snippet,
    documentation: describeKeyword(label.split(" ")[0] ?? ""),
    continues: snippet.includes("$0"),
  }));
}

function statements(isSource: boolean): Suggestion[] {
  const words = STATEMENT_KEYWORDS.filter((word) => word !== "THEN" && word !== "INCLUDE").map(keyword);
  const include = { ...keyword("INCLUDE"), snippet: 'INCLUDE "$0"', continues: true };
  return [...snippets(PROMPT_SNIPPETS), ...words, ...(isSource ? [include] : [])];
}

/** Whether the text up to `offset` ends in the condition of a WHEN that has no THEN yet. */
function awaitsThen({ text, tree }: ParsedBody, offset: number): boolean {
  const end = text.slice(0, offset).trimEnd().length;
  const rule = statementsAt(tree.statements, end - 1).findLast((node) => node.kind === "when");
  return rule !== undefined && end > rule.keyword.end && (rule.separator?.start ?? offset) === offset;
}

function kindOfLocal({ value }: Definition): CompletionItemKind {
  if (!value) return CompletionItemKind.Module;
  return value.type === "type" ? CompletionItemKind.TypeParameter : CompletionItemKind.Constant;
}

export function localSuggestions(document: Document, { content }: Block, offset: number): Suggestion[] {
  return document.symbols.localsAt(document.file.path, content.fileEnd(offset)).map((local) => ({
    label: local.definition.name,
    kind: kindOfLocal(local.definition),
    documentation: describeLocal(document, local),
  }));
}

function includable({ project, file }: Document): Suggestion[] {
  return [...resourcesOf(project)]
    .filter((resource) => resource.format === "source" && "body" in resource && resource.file.path !== file.path)
    .sort((a, b) => Number(b.kind === "fragment") - Number(a.kind === "fragment"))
    .map(({ file: { path }, kind }) => ({
      label: posix.relative(folderOf(file.path), path),
      kind: CompletionItemKind.File,
      detail: kind,
    }));
}

function completeCall(
  locals: readonly Suggestion[],
  call: OpenCall & { tool: Tool },
  word: string,
  after: string,
): Suggestions {
  const parameters = parametersOf(call.tool);
  if (call.argument === undefined) {
    const hasValue = word !== "" && /^[\w-]*\s*=/.test(after);
    const items = parameters
      .filter(({ name }) => !call.given.includes(name))
      .sort((a, b) => Number(b.required) - Number(a.required))
      .map((parameter): Suggestion => {
        const { name, type, values, required } = parameter;
        const isText = type === "string" || typeof values[0] === "string";
        return {
          label: name,
          kind: CompletionItemKind.Field,
          snippet: escapeSnippet(name) + (hasValue ? "" : isText ? '="$1"$0' : "="),
          detail: required ? `${type}, required` : type,
          documentation: describeParameter(parameter),
          continues: !hasValue && (values.length > 0 || type === "boolean"),
        };
      });
    return { typed: word, items, ...(word !== "" && { rest: REST_OF_NAME }) };
  }
  const parameter = parameters.find(({ name }) => name === call.argument);
  const isQuoted = call.typed.startsWith('"');
  const values = (parameter?.type === "boolean" ? [true, false] : (parameter?.values ?? [])).map((value) => ({
    label: isQuoted ? String(value) : JSON.stringify(value),
    kind: CompletionItemKind.EnumMember,
  }));
  if (isQuoted)
    return { typed: call.typed.slice(1), rest: REST_OF_STRING, items: call.typed.includes('"', 1) ? [] : values };
  const constants = locals.filter(({ kind }) => kind === CompletionItemKind.Constant);
  return { typed: word, rest: /^(?:"[^"\n]*"|[\w.-]*)/, items: [...values, ...constants] };
}
