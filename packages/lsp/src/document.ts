import type { Project } from "@adl/checker";
import type { ParsedScenario } from "@adl/hosts";
import {
  fieldOf,
  type FileSummary,
  type FileSyntax,
  type ParsedBody,
  type Resource,
  type Schema,
  type SourceFile,
} from "@adl/model";
import { childBefore, toFileSpan, type Span, type YamlNode, type YamlScalar } from "@adl/parser";
import type { LoadedProject } from "@adl/workspace";
import { touches } from "./positions.ts";

/** A file of ours with its trees. */
export interface Document {
  readonly loaded: LoadedProject;
  readonly project: Project;
  readonly file: SourceFile;
  readonly summary: FileSummary;
  readonly syntax: FileSyntax;
}

/** A stretch of ADL in a file. */
export type Block = ParsedBody | ParsedScenario;

export function documentOf(loaded: LoadedProject, path: string): Document | undefined {
  const { project } = loaded;
  const summary = project.syntaxOf(path);
  return summary?.syntax && { loaded, project, file: summary.file, summary, syntax: summary.syntax };
}

export function isScenario(block: Block): block is ParsedScenario {
  return "reading" in block;
}

export function blocksOf({ bodies, scenarios }: FileSyntax): Block[] {
  return [...bodies, ...(scenarios as ParsedScenario[])];
}

export function extentOf({ content }: Pick<Block, "content">): Span {
  return toFileSpan(content, { start: 0, end: content.text.length });
}

export function blockAt(syntax: FileSyntax, offset: number): Block | undefined {
  return blocksOf(syntax).find(({ content }) =>
    // A scalar knows its span without mapping its text.
    touches("style" in content ? (content as YamlScalar) : extentOf({ content }), offset),
  );
}

/** The resource whose document holds an offset. Between two documents, the one above. */
export function resourceAt({ resources }: FileSummary, offset: number): Resource | undefined {
  return resources.findLast(({ extent }) => extent.start <= offset) ?? resources[0];
}

/** Every resource, without the sorting that `Project.resources` repeats after each edit. */
export function* resourcesOf(project: Project): Generator<Resource> {
  for (const path of project.paths()) yield* project.summaryOf(path)?.resources ?? [];
}

/** One step from a collection to a child. */
export interface YamlStep {
  readonly parent: YamlNode;
  readonly parentSchema: Schema | undefined;
  /** Nothing for the item of a list. */
  readonly key: YamlScalar | undefined;
  readonly value: YamlNode;
  readonly schema: Schema | undefined;
}

/** The way from the root of a manifest or front matter to the key or value at an offset. */
export function yamlStepsTo({ documents }: FileSyntax, offset: number): YamlStep[] {
  const document = documents.findLast(({ root }) => root && root.start <= offset);
  const steps: YamlStep[] = [];
  let parent = document && offset <= document.end ? document.root : undefined;
  let parentSchema = document?.schema;
  while (parent && parent.kind !== "scalar") {
    const child = childBefore(parent, offset + 1);
    if (!child) break;
    const { value } = child;
    const key = parent.kind === "list" ? undefined : (child.key as YamlScalar);
    const schema = childSchema(parentSchema, key);
    steps.push({ parent, parentSchema, key, value, schema });
    parent = value;
    parentSchema = schema;
  }
  return steps;
}

function childSchema(schema: Schema | undefined, key: YamlScalar | undefined): Schema | undefined {
  if (schema?.type === "either") return schema.options.map((option) => childSchema(option, key)).find(Boolean);
  if (key) return schema?.type === "object" ? fieldOf(schema, key.text) : undefined;
  return schema?.type === "array" ? schema.item : undefined;
}

/** The name of the field that the last step is the value of, or an item of. */
export function fieldNameOf(steps: readonly YamlStep[]): string | undefined {
  return steps.findLast(({ key }) => key)?.key?.text;
}
