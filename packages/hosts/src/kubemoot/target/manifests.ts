import { expandBody } from "@adl/compiler";
import {
  CREW_LABEL,
  DNS_SUBDOMAIN,
  labelValue,
  quote,
  type CrewModel,
  type Emitter,
  type Module,
  type Resource,
  type Skill,
} from "@adl/model";
import { entriesOf, linksOf, nodeAt, toData } from "@adl/parser";
import { asRecord } from "@adl/util";
import { unlessEmpty } from "../../shared/emit/yaml.ts";
import { SET_BY_CLUSTER } from "../../shared/kubernetes/cluster-metadata.ts";
import { CONFIG_MAP_LIMIT, configMapBytes } from "../../shared/kubernetes/config-map-size.ts";
import { SKILL_METADATA, SOURCE_FIELDS } from "../../shared/skill-format/fields.ts";
import { skillFiles, SKILLS_INDEX } from "../runtime/prompts.ts";

export const KUBEMOOT_GROUP = "kubemoot.ai";
export const KUBEMOOT_API = `${KUBEMOOT_GROUP}/v1alpha1`;
export const KINDS = { skill: "Skill", module: "PromptModule" } as const;

/** A Skill or PromptModule. One that was a manifest keeps its other fields, less those that a cluster sets. */
export function toManifest(crew: CrewModel, resource: Skill | Module): object {
  const written = resource.format === "manifest" && resource.document ? asRecord(toData(resource.document)) : undefined;
  const label = resource.kind === "skill" ? crew.name : resource.crew?.text;
  return {
    apiVersion: KUBEMOOT_API,
    kind: KINDS[resource.kind],
    metadata: metadataOf(crew, resource, written?.metadata ?? resource.metadata, label ? { [CREW_LABEL]: label } : {}),
    spec: {
      description: resource.kind === "skill" ? resource.description.text : undefined,
      order: resource.order,
      ...asRecord(written?.spec),
      content: expandBody(crew.view, resource.body),
    },
  };
}

/** The author's metadata, with the crew's label over it. */
export function metadataOf(crew: CrewModel, resource: Resource, written: unknown, crewLabel: object): object {
  const { labels, annotations, ...rest } = asRecord(written) ?? {};
  // The owners in an export may not exist where this is applied, and the cluster would then delete it.
  const isOwn = (key: string): boolean =>
    !["name", "namespace", ...SET_BY_CLUSTER].includes(key) && !(key === "ownerReferences" && rest.uid);
  return {
    name: resource.name,
    namespace: crew.namespaceOf(resource),
    labels: unlessEmpty({ ...asRecord(labels), ...crewLabel }),
    annotations: unlessEmpty({ ...asRecord(annotations) }),
    ...Object.fromEntries(Object.entries(rest).filter(([key]) => isOwn(key))),
  };
}

/** Whether the crew has a name that Kubernetes can use. A source needs one only here. */
export function requireCrewName(crew: CrewModel, needing: readonly (Skill | Module)[], out: Emitter): boolean {
  if (crew.name === "") {
    const [first, ...others] = needing;
    const more = others.length > 0 ? `, nor do ${others.length} more` : "";
    const key = first?.format === "skill-md" ? `metadata.${SKILL_METADATA.crew}` : "crew";
    const help = `pass --crew NAME, set crew in adl.config.json, or set ${key} in the front matter`;
    if (first) out.fail(first, `the ${first.kind} ${quote(first.name)} has no crew, which Kubemoot needs${more}`, help);
    return false;
  }
  const isValid = DNS_SUBDOMAIN.test.test(crew.name) && crew.name.length <= (labelValue.max ?? Infinity);
  if (!isValid) {
    const message = `the crew name ${quote(crew.name)} must be at most 63 ${DNS_SUBDOMAIN.expects}`;
    out.fail(
      needing.find((resource) => resource.crew?.text === crew.name),
      message,
    );
  }
  return isValid;
}

/** The data of the crew's ConfigMap. Says what Kubemoot cannot hold, since a SKILL.md is not checked for that. */
export function checkedSkillFiles(crew: CrewModel, out: Emitter): Map<string, string> {
  const files = skillFiles(crew.view, crew.skills);
  const bytes = configMapBytes(files);
  if (bytes > CONFIG_MAP_LIMIT) {
    const message = `the skills of ${quote(crew.name)} take ${bytes} bytes, and a ConfigMap holds ${CONFIG_MAP_LIMIT} (1 MiB)`;
    out.fail(crew.skills.at(-1), message, "move some skills to another crew, or exclude them in adl.config.json");
  }
  for (const skill of crew.skills) {
    const body = files.get(`${skill.name}.txt`) ?? "";
    if (skill.name === SKILLS_INDEX) out.fail(skill, "the index of skills would overwrite this one", "rename it");
    if (!DNS_SUBDOMAIN.test.test(skill.name)) out.fail(skill, `a Skill's name must be ${DNS_SUBDOMAIN.expects}`);
    if (body === "" || skill.description.text === "") out.fail(skill, "a Skill must have a description and a body");
    if (skill.tags.length + skill.examples.length > 0)
      out.note("Kubemoot has no place for the tags and examples of", skill.name);
    if (skill.format === "manifest") continue;
    noteFrontMatter(skill, out);
    checkBundle(skill, body, out);
  }
  return files;
}

function noteFrontMatter({ document, format }: Skill, out: Emitter): void {
  const carried: readonly string[] = [
    "name",
    "description",
    "metadata",
    ...Object.values(SKILL_METADATA),
    ...(format === "source" ? SOURCE_FIELDS : []),
  ];
  for (const { key } of [...entriesOf(document), ...entriesOf(nodeAt(document, "metadata"))]) {
    if (!carried.includes(key.text)) out.note("Kubemoot has no place for these fields of front matter", key.text);
  }
}

function checkBundle(skill: Skill, body: string, out: Emitter): void {
  const { files, escaping } = out.bundleOf(skill);
  const paths = [...files, ...escaping].map(({ path }) => path);
  if (paths.length === 0) return;
  const bare = (path: string): string => path.replace(/^\.?\//, "");
  const linked = new Set(linksOf(body).map(({ path }) => bare(path)));
  const named = new Set(body.match(/[\p{L}\p{N}_./-]+/gu)?.map((word) => bare(word).replace(/\.$/, "")));
  // In prose, "README.md" is far more often the one of the user's project.
  const isNamed = (path: string): boolean =>
    (named.has(path) && /[./]/.test(path) && !/^(?:readme|licen[cs]e|changelog)\b/i.test(path)) ||
    (path.includes("/") && body.includes(path));
  const needed = paths.find((path) => linked.has(path) || isNamed(path));
  if (needed !== undefined) {
    const message = `the body of ${quote(skill.name)} refers to ${quote(needed)}, but Kubemoot carries no bundled files`;
    out.fail(
      skill,
      message,
      "move that text into the body, or list the skill under exclude in this target's section of adl.config.json",
    );
  }
  for (const path of paths) out.note("Kubemoot carries no bundled files", `${skill.name}/${path}`);
}
