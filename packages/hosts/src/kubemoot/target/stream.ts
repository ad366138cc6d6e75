// What `kubectl apply -f -` takes. The operator makes the ConfigMaps from it.

import { absentModules, asRecord, CREW_LABEL, type CrewModel, type Emitter, type Resource } from "@adl/model";
import { toData } from "@adl/parser";
import { toYamlStream } from "../../shared/emit/yaml.ts";
import { metadataOf, toManifest } from "./manifests.ts";

export function emitStream(crew: CrewModel, out: Emitter): void {
  const crews = crew.surroundings.filter(({ kind }) => kind === "crew");
  if (crews.length === 0) out.note("The inputs have no Crew manifest, so the cluster must have one for", crew.name);
  const agents = out.agentsOf(crew);
  for (const agent of agents)
    for (const { text } of absentModules(crew.view, agent))
      out.note("These modules are not among the inputs, so the cluster must have them", text);
  // Agents come last, so that none starts before its prompt is there.
  const manifests = [
    ...crews.map((resource) => asWritten(crew, resource)),
    ...[...crew.modules, ...crew.skills].map((resource) => toManifest(crew, resource)),
    ...agents.map((agent) => asWritten(crew, agent)),
  ];
  if (manifests.length > 0) out.file(crew, `${crew.name}.yaml`, `---\n${toYamlStream(manifests)}`);
  out.note("Models, MCP servers and other resources that hold no prompt are not in the stream");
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
