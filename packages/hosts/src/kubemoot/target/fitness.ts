// The ConfigMap from which tier suites and the dashboard take a crew's scenarios.

import {
  allOfKind,
  compareText,
  CREW_LABEL,
  fileNameOf,
  quote,
  shareNamespace,
  type CrewModel,
  type Emitter,
} from "@adl/model";
import { scalarAt } from "@adl/parser";
import { CONFIG_MAP_LIMIT, configMapBytes } from "../../shared/kubernetes/config-map-size.ts";

const KIND_LABEL = "kubemoot.ai/fitness-kind";

/** Nothing if the crew has no scenario files, or its project has such a ConfigMap already. */
export function fitnessConfigMap(crew: CrewModel, out: Emitter): object | undefined {
  if (crew.scenarios.length === 0) return undefined;
  const name = `${crew.name}-fitness`;
  const own = allOfKind(crew.view, "config-map").find((map) => {
    const isLabelled = scalarAt(map.document, "metadata", "labels", KIND_LABEL)?.text === "scenarios";
    const isNamed = map.name === name || (isLabelled && map.crew?.text === crew.name);
    return isNamed && shareNamespace({ namespace: crew.namespaceOf(map) }, crew);
  });
  if (own) {
    out.note("The scenarios are left to the project's own ConfigMap, which is not in the output", own.name);
    return undefined;
  }
  const data = new Map<string, string>();
  for (const { file, kind } of crew.scenarios.toSorted((a, b) => compareText(a.file.path, b.file.path))) {
    const key = fileNameOf(file.path);
    const leave = (reason: string): void => out.note(`These scenarios are left out, since ${reason}`, key);
    if (!file.path.endsWith(`/fitness/${key}`)) leave("they are not directly in a fitness folder");
    else if (kind === "unknown") leave("they cannot be read");
    else if (!/^[\w.-]+\.(?:adl|md)$/.test(key))
      leave("a key has only letters, digits, dots, - and _, and ends in .adl or .md");
    else if (data.has(key)) leave("another has the same file name");
    else data.set(key, file.text.replaceAll("\r\n", "\n"));
  }
  const bytes = configMapBytes(data);
  if (bytes > CONFIG_MAP_LIMIT)
    out.fail(
      crew.scenarios.at(-1),
      `the scenarios of ${quote(crew.name)} take ${bytes} bytes, and a ConfigMap holds 1 MiB`,
    );
  const metadata = { name, namespace: crew.namespace, labels: { [CREW_LABEL]: crew.name, [KIND_LABEL]: "scenarios" } };
  return data.size > 0 ? { apiVersion: "v1", kind: "ConfigMap", metadata, data: Object.fromEntries(data) } : undefined;
}
