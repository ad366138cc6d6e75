import { AGENT_TOOLS, expandBody } from "@adl/compiler";
import {
  agentsLoading,
  DEFAULT_ORDER,
  labelOfParameter,
  modulesOf,
  parametersOf,
  type Parameter,
  type ParsedBody,
  type Resource,
} from "@adl/model";
import { describeCheck, fromFileOffset, sliceOf, statementsAt, toFileSpan, type Span } from "@adl/parser";
import type { Hover, MarkupContent } from "vscode-languageserver/node";
import { blockAt, isScenario, yamlStepsTo, type Block, type Document } from "../document.ts";
import { codeBlock, describeTool, kindNameOf, markdown, nameList, plain } from "../markup.ts";
import type { Local } from "../names/locals.ts";
import { referenceAt, type Meaning } from "../names/resolve.ts";
import { rangeOf, touches } from "../positions.ts";
import { AGENT_TOOLS_HELP, KEYWORD_HELP, RUNNER_CONSTANTS } from "../vocabulary.ts";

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
  const reference = referenceAt(document, offset);
  const contents = reference && describe(document, reference.meaning);
  return contents && { span: reference.span, contents };
}

function describe(document: Document, meaning: Meaning): MarkupContent | undefined {
  const { project } = document;
  switch (meaning.kind) {
    case "resource":
      return describeResource(document, meaning.resources[0]);
    case "local":
      return describeLocal(meaning.local);
    case "tool":
      return project.environment.catalogue.named(meaning.name).map(describeTool)[0];
    case "file":
      return markdown(excerpt(project.summaryOf(meaning.path)?.file.text ?? ""));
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

export function describeLocal({ name, node, block }: Local): MarkupContent {
  if (node.kind === "constant") {
    const type = node.type !== "unknown" && `Type: ${node.type}.`;
    return markdown(excerpt(sliceOf(block.text, node)), type, isScenario(block) && RUNNER_CONSTANTS.get(name));
  }
  const about = node.body.find((child) => child.kind === "clause" && child.keyword.word === "DESCRIPTION");
  const description = about?.kind === "clause" && plain(sliceOf(block.text, about.text));
  return markdown(codeBlock(block.text.slice(node.start, node.headEnd)), description);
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
    (isScenario(block) ? gateHelp(block, offset) : inlineHelp(document, block, offset)) ?? keywordHelp(block, offset);
  return help && { ...help, span: toFileSpan(block.content, help.span) };
}

function gateHelp(block: Block, offset: number): Help | undefined {
  const assertion = isScenario(block) && block.assertions.find(({ statement }) => touches(statement, offset));
  if (!assertion) return undefined;
  return {
    span: assertion.statement,
    contents: markdown(plain(`The runner checks ${describeCheck(assertion.check)}.`)),
  };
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
