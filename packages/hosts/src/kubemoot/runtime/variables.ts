import { itemsOf, scalarAt, type YamlNode } from "@adl/parser";

/** Of two entries with one name in an `env` list, Kubernetes takes the last. */
export function variableIn(env: YamlNode | undefined, name: string): YamlNode | undefined {
  return itemsOf(env).findLast((variable) => scalarAt(variable, "name")?.text === name);
}
