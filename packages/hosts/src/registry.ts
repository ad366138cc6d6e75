import { SHARED_RULES } from "@adl/checker";
import type { Host, Registry } from "@adl/model";
import { withCopies } from "./shared/helm/copies.ts";
import { ApiGroups } from "./shared/kubernetes/api-groups.ts";
import { chartFiles } from "./shared/kubernetes/chart.ts";
import { manifestFiles } from "./shared/kubernetes/reader.ts";
import { QUESTION_FILES } from "./shared/questions/reader.ts";
import { LOADER_NAMES } from "./shared/skill-format/loaders.ts";
import { SOURCE_FILES } from "./shared/sources/reader.ts";

/** Joins the hosts' parts with those that all of them share. */
export function createRegistry(hosts: readonly Host[]): Registry {
  const apis = new ApiGroups(hosts.flatMap(({ manifests }) => manifests ?? []));
  const streamKind = manifestFiles(apis);
  const groups = uniquelyKeyed("heading of rules", [
    ...Object.entries(SHARED_RULES),
    ...hosts.flatMap(({ title, rules }) => (rules ? [[title, rules] as const] : [])),
  ]);
  const rules = uniquelyKeyed(
    "rule",
    [...groups.values()].flat().map((rule) => [rule.id, rule]),
  );
  const targets = hosts.flatMap((host) => host.targets ?? []);
  for (const { name, checks = {}, loaders = [] } of hosts) {
    const unknown =
      Object.keys(checks).find((id) => !rules.has(id)) ?? loaders.find((each) => !LOADER_NAMES.includes(each));
    if (unknown !== undefined)
      throw new Error(`the host ${name} names a rule or loader that does not exist: ${unknown}`);
  }
  return {
    hosts,
    fileKinds: [
      ...hosts.flatMap(({ files = [] }) => files),
      SOURCE_FILES,
      QUESTION_FILES,
      ...chartFiles(apis),
      streamKind,
    ].map(withCopies),
    streamKind,
    ruleGroups: Object.fromEntries(groups),
    rules,
    targets: uniquelyKeyed(
      "target",
      targets.map((target) => [target.name, target]),
    ),
  };
}

/** A later namesake would switch the earlier one off without a word. */
function uniquelyKeyed<Value>(what: string, entries: readonly (readonly [string, Value])[]): Map<string, Value> {
  const map = new Map<string, Value>();
  for (const [key, value] of entries) {
    if (map.has(key)) throw new Error(`there is more than one ${what} named ${key}`);
    map.set(key, value);
  }
  return map;
}
