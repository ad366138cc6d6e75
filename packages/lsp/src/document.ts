import { extentOfText, SymbolTable, type Project } from "@adl/checker";
import { crewsOf } from "@adl/compiler";
import type {
  Body,
  CrewModel,
  FileSummary,
  FileSyntax,
  ParsedBody,
  Resource,
  ScenarioText,
  SourceFile,
  Tool,
} from "@adl/model";
import { openCalls, statementsAt, touches, type OpenCall } from "@adl/parser";
import type { LoadedProject } from "@adl/workspace";
import type { Rendering } from "./rendering.ts";
import { Sizes } from "./sizes.ts";

/** A file of ours with its trees. */
export interface Document {
  readonly loaded: LoadedProject;
  readonly project: Project;
  readonly file: SourceFile;
  readonly summary: FileSummary;
  readonly syntax: FileSyntax;
  readonly symbols: SymbolTable;
  /** What Helm makes of its project, if that is known. */
  readonly rendering: Rendering | undefined;
  /** Of the rendered resources, if there are any. */
  readonly sizes: Sizes;
}

/** A stretch of ADL in a file. */
export type Block = ParsedBody | ScenarioText;

export function documentOf(
  loaded: LoadedProject,
  path: string,
  rendering: Rendering | undefined,
): Document | undefined {
  const { project } = loaded;
  const summary = project.syntaxOf(path);
  return (
    summary?.syntax && {
      loaded,
      rendering,
      sizes: new Sizes(rendering?.output ?? project),
      project,
      file: summary.file,
      summary,
      syntax: summary.syntax,
      symbols: new SymbolTable(project),
    }
  );
}

export function isScenario(block: Block): block is ScenarioText {
  return "reading" in block;
}

export function blocksOf({ bodies, scenarios }: FileSyntax): Block[] {
  return [...bodies, ...scenarios];
}

export function blockAt(syntax: FileSyntax, offset: number): Block | undefined {
  return blocksOf(syntax).find(({ content }) => touches(extentOfText(content), offset));
}

/** A block is a second reading of the file. Only the project's own body is known to the prompts that hold it. */
export function holderOf(
  { project, file }: Document,
  { content }: ParsedBody,
): (Resource & { body: Body }) | undefined {
  return project
    .summaryOf(file.path)
    ?.resources.find(
      (resource): resource is Resource & { body: Body } =>
        "body" in resource && resource.body?.content.fileStart(0) === content.fileStart(0),
    );
}

/** Every resource, without the sorting that `Project.resources` repeats after each edit. */
export function* resourcesOf(project: Project): Generator<Resource> {
  for (const path of project.paths()) yield* project.summaryOf(path)?.resources ?? [];
}

/** The crews of a project, as `adl build` and `adl prompt` form them. */
export function crewsIn(project: Project): CrewModel[] {
  return crewsOf({
    project,
    paths: [...project.paths()].filter((path) => project.summaryOf(path)?.file.origin !== "generated"),
  });
}

/** The innermost call of a known tool that the cursor is in. `offset` is in the body's own text. */
export function toolCallAt(
  { project }: Document,
  { text, tree }: ParsedBody,
  offset: number,
): (OpenCall & { readonly tool: Tool }) | undefined {
  const written = text.slice(0, offset).trimEnd().length;
  const statement = statementsAt(tree.statements, written).find(({ kind }) => kind !== "define");
  if (!statement || /\n\s*\n/.test(text.slice(written, offset))) return undefined;
  return openCalls(text.slice(statement.start, offset)).flatMap((call) =>
    project.environment.catalogue.named(call.name).map((tool) => ({ ...call, tool })),
  )[0];
}
