import { childBefore, type YamlNode, type YamlScalar } from "@adl/parser";
import { CREW_LABEL, type Resource } from "../project/resources.ts";
import { fieldOf, type Schema, type TextSchema } from "../schema/schema.ts";
import type { FileSummary, FileSyntax } from "./reader.ts";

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
export function yamlStepsTo({ documents }: Pick<FileSyntax, "documents">, offset: number): YamlStep[] {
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

/** The kind of thing that the value at the last step is the name of, if it is one. */
export function kindNamedBy(steps: readonly YamlStep[]): TextSchema["names"] {
  const { key, schema } = steps.at(-1) ?? {};
  return key?.text === CREW_LABEL ? "crew" : schema?.type === "string" ? schema.names : undefined;
}

/** The resource whose document holds an offset. Between two documents, the one above. */
export function resourceAt({ resources }: FileSummary, offset: number): Resource | undefined {
  return resources.findLast(({ extent }) => extent.start <= offset) ?? resources[0];
}
