import { crewCatalog, systemPrompt } from "@adl/compiler";
import { absentModules, CREW_LABEL, type CrewModel, type Emitter, type ExactCrew, type Target } from "@adl/model";
import { byteLength } from "@adl/util";
import { toYaml, toYamlStream } from "../../shared/emit/yaml.ts";
import { fitnessConfigMap } from "./fitness.ts";
import { checkedSkillFiles, requireCrewName, toManifest } from "./manifests.ts";
import { starterAgent, starterCrew } from "./starter-crew.ts";
import { emitStream } from "./stream.ts";

/** Plain `kubectl apply` keeps a copy of the object in an annotation, which holds this many bytes. */
const ANNOTATION_LIMIT = 262_144;

export const kubemootTarget: Target = {
  name: "kubemoot",
  needsCrew: true,
  hasStream: true,
  holdsScenarios: true,
  starterCrew,
  starterAgent,
  emit: emitCrews,
};

function emitCrews(crews: readonly ExactCrew[], out: Emitter): void {
  const sent = new Set<string>();
  for (const crew of crews) {
    if (requireCrewName(crew, crews.length === 1 ? [...crew.skills, ...crew.modules] : crew.skills, out))
      emitCrew(crew, sent, out);
    else for (const { name } of crew.agents) out.note(`Agents without the label ${CREW_LABEL} are left out`, name);
  }
}

function emitCrew(crew: CrewModel, sent: Set<string>, out: Emitter): void {
  const emit = (path: string, text: string): void => out.file(crew, `${crew.name}/${path}`, text);
  const files = checkedSkillFiles(crew, out);
  if (out.options.asStream) {
    emitStream(crew, sent, out);
    return;
  }
  for (const [name, text] of files) emit(`skills/${name}`, text);
  for (const agent of out.agentsOf(crew)) {
    emit(`agents/${agent.name}/system.txt`, systemPrompt(crew.view, agent));
    for (const { text } of absentModules(crew.view, agent))
      out.note("These modules are not among the inputs, so their text is missing from system.txt", text);
  }
  emit("catalog.txt", crewCatalog(crew.view, crew.agents, crew.skills).text);
  const configMaps = {
    "configmap.yaml": files.size > 0 && configMapOf(crew, files),
    "fitness.yaml": fitnessConfigMap(crew, out),
  };
  for (const [path, configMap] of Object.entries(configMaps)) {
    if (!configMap) continue;
    if (byteLength(JSON.stringify(configMap)) > ANNOTATION_LIMIT)
      out.note("Too large for a plain kubectl apply, so add --server-side", `${crew.name}/${path}`);
    emit(path, toYaml(configMap));
  }
  const manifests = [...crew.skills, ...crew.modules].map((resource) => toManifest(crew, resource));
  if (manifests.length > 0) emit("manifests.yaml", toYamlStream(manifests));
}

function configMapOf({ name, namespace }: CrewModel, files: ReadonlyMap<string, string>): object {
  const labels = {
    [CREW_LABEL]: name,
    "app.kubernetes.io/component": "skills",
    "app.kubernetes.io/managed-by": "kubemoot-operator",
  };
  const metadata = { name: `crew-${name}-skills`, namespace, labels };
  return { apiVersion: "v1", kind: "ConfigMap", metadata, data: Object.fromEntries(files) };
}
