import { AGENT_TOOLS, expandBody } from "@adl/compiler";
import {
  agentsLoading,
  DEFAULT_ORDER,
  labelOfParameter,
  modulesOf,
  parametersOf,
  yamlStepsTo,
  type Local,
  type NameSymbol,
  type Parameter,
  type ParsedBody,
  type Resource,
  type ScenarioText,
} from "@adl/model";
import { fromFileOffset, lineEndAt, sliceOf, statementsAt, toFileSpan, touches, type Span } from "@adl/parser";
import type { Hover, MarkupContent } from "vscode-languageserver/node";
import { blockAt, isScenario, type Block, type Document } from "../document.ts";
import { codeBlock, describeTool, kindNameOf, markdown, nameList, plain } from "../markup.ts";
import { rangeOf } from "../positions.ts";
import { AGENT_TOOLS_HELP, KEYWORD_HELP } from "../vocabulary.ts";
import { nameAt } from "./navigation.ts";
import { ruleHelp } from "./rule-hover.ts";
import { describeSubject } from "./type-hover.ts";

interface Help {
  readonly span: Span;
  readonly contents: MarkupContent;
}

const EXCERPT_LINES = 12;

export function hover(document: Document, offset: number): (Hover & { contents: MarkupContent }) | null {
  const block = blockAt(document.syntax, offset);
  const help = nameHelp(document, offset) ?? (block ? blockHelp(document, block, offset) : fieldHelp(document, offset));
  return help ? { contents: help.contents, range: rangeOf(document.file, help.span) } : null;
}

function nameHelp(document: Document, offset: number): Help | undefined {
  const use = nameAt(document, offset);
  const contents = use && describe(document, use.symbol);
  return contents && { span: use, contents };
}

function describe(document: Document, symbol: NameSymbol): MarkupContent | undefined {
  const { project } = document;
  switch (symbol.kind) {
    case "resource":
      return describeResource(document, symbol.resources[0]);
    case "local":
      return describeLocal(document, symbol.locals[0]);
    case "subject":
    case "member":
      return describeSubject(document, symbol);
    case "tool":
      return project.environment.catalogue.named(symbol.name).map(describeTool)[0];
    case "file":
      return markdown(excerpt(project.summaryOf(symbol.name)?.file.text ?? ""));
  }
}

function excerpt(text: string): string {
  const lines = text.slice(0, 4000).trimEnd().split(/\r?\n/);
  return codeBlock([...lines.slice(0, EXCERPT_LINES), ...(lines.length > EXCERPT_LINES ? ["…"] : [])].join("\n"));
}

export function describeResource({ project: { view } }: Document, resource: Resource): MarkupContent {
  const title = `${kindNameOf(resource)} **${plain(resource.name)}**`;
  switch (resource.kind) {
    case "module": {
      const agents = agentsLoading(view, resource);
      return markdown(
        `${title}, order ${resource.order ?? DEFAULT_ORDER}`,
        agents.length > 0 ? `Loaded by ${plain(nameList(agents))}.` : "No agent of this project loads it.",
        excerpt(expandBody(view, resource.body)),
      );
    }
    case "agent": {
      const modules = modulesOf(view, resource);
      const loads = modules.length > 0 && `Loads, in this order: ${plain(nameList(modules))}.`;
      return markdown(title, plain(resource.description ?? ""), loads);
    }
    case "skill":
      return markdown(title, plain(resource.description.text));
    default:
      return markdown(title, "description" in resource && plain(resource.description ?? ""));
  }
}

export function describeLocal({ symbols }: Document, local: Local): MarkupContent {
  const { text } = local.text.content;
  const { extent, value, description } = local.definition;
  if (value)
    return markdown(
      excerpt(sliceOf(text, extent)),
      value.type !== "unknown" && value.type !== "type" && `Type: ${value.type}.`,
      symbols.hostUseOf(local),
    );
  const head = text.slice(extent.start, lineEndAt(text, extent.start)).trimEnd();
  return markdown(codeBlock(head), description && plain(sliceOf(text, description)));
}

export function describeParameter(parameter: Parameter): MarkupContent {
  const { description } = parameter;
  return markdown(codeBlock(labelOfParameter(parameter), "typescript"), description && plain(description));
}

export function describeKeyword(word: string): MarkupContent | undefined {
  const help = KEYWORD_HELP[word];
  return help && markdown(codeBlock(help[0]), help[1]);
}

function blockHelp(document: Document, block: Block, fileOffset: number): Help | undefined {
  const offset = fromFileOffset(block.content, fileOffset);
  const help =
    (isScenario(block) ? gateHelp(block, offset) : inlineHelp(document, block, offset)) ??
    keywordHelp(block, offset) ??
    (isScenario(block) ? undefined : ruleHelp(document, block, offset));
  return help && { ...help, span: toFileSpan(block.content, help.span) };
}

function gateHelp(scenario: ScenarioText, offset: number): Help | undefined {
  const gate = scenario.gateAt(offset);
  return gate && { span: gate, contents: markdown(plain(scenario.vocabulary.explainGate(gate.value))) };
}

function inlineHelp({ project }: Document, { symbols }: ParsedBody, offset: number): Help | undefined {
  const placeholder = symbols.placeholders.find((each) => touches(each, offset));
  if (placeholder?.name === AGENT_TOOLS) return { span: placeholder, contents: markdown(AGENT_TOOLS_HELP) };
  const call = symbols.calls.findLast((each) => touches(each, offset));
  const argument = call?.arguments.find((each) => touches(each, offset));
  const [tool] = project.environment.catalogue.named(call?.name ?? "");
  const parameter = tool && parametersOf(tool).find(({ name }) => name === argument?.name);
  return argument && parameter && { span: argument, contents: describeParameter(parameter) };
}

function keywordHelp({ tree }: Block, offset: number): Help | undefined {
  const keywords = statementsAt(tree.statements, offset).flatMap((node) => [
    "keyword" in node ? node.keyword : undefined,
    node.kind === "when" ? node.separator : undefined,
  ]);
  const span = keywords.findLast((keyword) => keyword && touches(keyword, offset));
  const contents = span && describeKeyword(span.word);
  return contents && { span, contents };
}

function fieldHelp({ syntax }: Document, offset: number): Help | undefined {
  const step = yamlStepsTo(syntax, offset).find(({ key }) => key && touches(key, offset));
  return step?.key && step.schema?.doc ? { span: step.key, contents: markdown(plain(step.schema.doc)) } : undefined;
}
