// The ConfigMaps and keys that an agent's prompt is made from.

import {
  closeTo,
  listOf,
  locationOf,
  quote,
  relatedTo,
  type Location,
  type ProjectReport,
  type ProjectView,
} from "@adl/model";
import { hasHole, mayEqual } from "@adl/parser";
import { NEVER_STARTS, type KagentAgent } from "../runtime/agent.ts";
import { configMapOf, placeOf, promptKeysOf, splitIncludePath, templateOf } from "../runtime/prompt.ts";

/** Reports each include, and a `systemMessageFrom`, whose key is known not to exist. */
export function checkPromptReferences(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  const checkKey = (names: readonly string[], key: string, at: Location): void => {
    const lists = names.map((name) =>
      configMapOf(project, agent, name)?.hasOpenData ? undefined : promptKeysOf(project, agent, name),
    );
    const keys = lists.flatMap((list) => list ?? []);
    if (lists.includes(undefined) || hasHole(key) || keys.some((known) => mayEqual(known, key))) return;
    const meant = closeTo(key, keys);
    report(at, `the ConfigMap ${listOf(names.map(quote), "or")} has no key ${quote(key)}, so ${NEVER_STARTS}`, {
      help: meant ? `did you mean ${quote(meant)}?` : `its keys are ${listOf(keys)}`,
    });
  };
  const { messageFrom, dataSources } = agent;
  if (messageFrom) checkKey([messageFrom.name], messageFrom.key.text, locationOf(agent.file, messageFrom.key));
  const template = templateOf(project, agent);
  if (!template) return;
  const ids = [...new Set(dataSources.map(({ id }) => id.text))];
  for (const include of template.includes) {
    const { sources, key } = splitIncludePath(agent, include.path);
    if (sources.length > 0) checkKey(sources, key, placeOf(template, include));
    else if (!agent.hasOpenSources && !ids.some(hasHole)) {
      report(placeOf(template, include), `${quote(include.path)} names no data source, so ${NEVER_STARTS}`, {
        help: `write source/key, where the source is ${listOf(ids, "or")}; an alias replaces the name`,
      });
    }
  }
}

/** Data sources may share an id, but then no key. */
export function checkDataSources(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  const owners = new Map<string, KagentAgent["dataSources"][number]>();
  for (const source of agent.dataSources.filter(({ id }) => !hasHole(id.text))) {
    const paths = (promptKeysOf(project, agent, source.name) ?? [])
      .filter((key) => !hasHole(key))
      .map((key) => `${source.id.text}/${key}`);
    const clash = paths.find((path) => owners.has(path) && owners.get(path)?.branch === source.branch);
    const other = owners.get(clash ?? "");
    if (clash && other)
      report(locationOf(agent.file, source.id), `two data sources have ${quote(clash)}, so ${NEVER_STARTS}`, {
        help: "give one of them another alias",
        related: relatedTo(locationOf(agent.file, other.id), "the other one"),
      });
    for (const path of paths) owners.set(path, source);
  }
}
