import { SHARED_RULES } from "@adl/checker";
import type { Host, Registry, Rule } from "@adl/model";
import { ApiGroups } from "./shared/kubernetes/api-groups.ts";
import { chartFiles } from "./shared/kubernetes/chart.ts";
import { manifestFiles } from "./shared/kubernetes/reader.ts";
import { QUESTION_FILES } from "./shared/questions/reader.ts";
import { SOURCE_FILES } from "./shared/sources/reader.ts";

/** Joins the hosts' parts with those that all of them share. */
export function createRegistry(hosts: readonly Host[]): Registry {
  const apis = new ApiGroups(hosts.flatMap(({ manifests }) => manifests ?? []));
  const streamKind = manifestFiles(apis);
  const ruleGroups: Record<string, readonly Rule[]> = { ...SHARED_RULES };
  for (const { title, rules } of hosts) if (rules) ruleGroups[title] = rules;
  return {
    hosts,
    fileKinds: [
      ...hosts.flatMap(({ files = [] }) => files),
      SOURCE_FILES,
      QUESTION_FILES,
      ...chartFiles(apis),
      streamKind,
    ],
    streamKind,
    ruleGroups,
    rules: new Map(Object.values(ruleGroups).flatMap((rules) => rules.map((rule) => [rule.id, rule] as const))),
    targets: new Map(hosts.flatMap(({ targets = [] }) => targets.map((target) => [target.name, target] as const))),
  };
}
