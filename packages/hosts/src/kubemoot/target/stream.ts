// What `kubectl apply -f -` takes. The operator makes the ConfigMaps of skills and prompts from it.

import { absentModules, CREW_LABEL, type CrewModel, type Emitter, type Resource } from "@adl/model";
import { scalarAt, toData } from "@adl/parser";
import { asRecord } from "@adl/util";
import { toYamlStream } from "../../shared/emit/yaml.ts";
import { fitnessConfigMap } from "./fitness.ts";
import { KUBEMOOT_GROUP, metadataOf, toManifest } from "./manifests.ts";

/** `sent` has what earlier crews put into the stream, since several may share a model or a server. */
export function emitStream(crew: CrewModel, sent: Set<string>, out: Emitter): void {
  const crews = crew.surroundings.filter(({ kind }) => kind === "crew");
  if (crews.length === 0) out.note("The inputs have no Crew manifest, so the cluster must have one for", crew.name);
  const agents = out.agentsOf(crew);
  for (const agent of agents)
    for (const { text } of absentModules(crew.view, agent))
      out.note("These modules are not among the inputs, so the cluster must have them", text);
  const others = crew.others.filter((other) => {
    const key = `${other.file.path}:${other.start} ${crew.namespaceOf(other) ?? ""}`;
    const isOwn = scalarAt(other.document, "apiVersion")?.text.startsWith(`${KUBEMOOT_GROUP}/`) === true;
    const isNew = isOwn && !sent.has(key);
    if (isNew) sent.add(key);
    return isNew;
  });
  // Agents come last, so that none starts before its prompt, model and tools are there.
  const manifests = [
    ...[...crews, ...others].map((resource) => asWritten(crew, resource)),
    ...[...crew.modules, ...crew.skills].map((resource) => toManifest(crew, resource)),
    ...[fitnessConfigMap(crew, out) ?? []].flat(),
    ...agents.map((agent) => asWritten(crew, agent)),
  ];
  if (manifests.length > 0) out.file(crew, `${crew.name}.yaml`, `---\n${toYamlStream(manifests)}`);
  out.note(
    `Fitness runs and the project's resources outside ${KUBEMOOT_GROUP}, such as Secrets, are not in the stream`,
  );
}

/** Less what a cluster sets. */
function asWritten(crew: CrewModel, resource: Resource): object {
  const written = resource.document && asRecord(toData(resource.document));
  return {
    apiVersion: written?.apiVersion,
    kind: written?.kind,
    metadata: metadataOf(
      crew,
      resource,
      written?.metadata,
      resource.kind === "agent" ? { [CREW_LABEL]: crew.name } : {},
    ),
    spec: written?.spec,
  };
}
