// Writes a skill as a folder with a SKILL.md, for every target that has them.
import { expandBody } from "@adl/compiler";
import {
  fileNameOf,
  folderOf,
  isWithin,
  listOf,
  locationOf,
  quote,
  type CrewModel,
  type Emitter,
  type Skill,
} from "@adl/model";
import { entriesOf, linksOf, nodeAt, scalarsOf, sliceOf, toData, type YamlNode } from "@adl/parser";
import { utf8 } from "@adl/util";
import { SKILL_FIELDS, SKILL_METADATA, SOURCE_FIELDS, SPEC_FIELDS } from "../skill-format/fields.ts";
import { SPECIFICATION, type Loader, type Quirk } from "../skill-format/loaders.ts";
import { writtenSpanOf } from "../skill-format/quirks.ts";
import { effectOn, failsOn } from "../skill-format/verdicts.ts";
import { noteSpecFields } from "./losses.ts";
import {
  fieldLines,
  listFieldLine,
  mainFieldLines,
  odditiesWhenBuilt,
  portableDescription,
  textFieldLine,
} from "./skill-front-matter.ts";

const MAIN_FIELDS = ["name", "description", "metadata"];
const LFS_POINTER = /^version https:\/\/git-lfs\S+\r?\n[^]*^oid sha256:/m;
const LONGEST_POINTER = 1024;
const EXCLUDE = "list the skill under exclude in this target's section of adl.config.json";

/** Refuses only what one of `loaders` cannot hold, and gives what is in the folder. */
export function emitSkillFolder(
  crew: CrewModel,
  skill: Skill,
  parent: string,
  out: Emitter,
  loaders: readonly Loader[],
): SkillFile[] {
  if (!canHold(skill, loaders, out)) return [];
  const { files, skipped, escaping } = out.bundleOf(skill);
  for (const dangles of [true, false]) {
    const [link, ...others] = escaping.filter((each) => each.dangles === dangles);
    if (!link) continue;
    const fault = dangles
      ? `dangles: there is nothing at its target, ${link.target}`
      : `leads out of the skill's folder, to ${link.target}`;
    const more = others.length > 0 ? `; the same holds for ${others.length} more` : "";
    out.fail(
      skill,
      `the symbolic link ${quote(link.path)} ${fault}${more}`,
      "copy the file into the folder, or remove the link",
    );
  }
  for (const path of skipped) out.note("Dot files and ignored files are not packed", `${skill.name}/${path}`);
  const body = expandBody(crew.view, skill.body);
  if (/^[ \t]*\n|\r\n/.test(body))
    out.note("Reading these back from SKILL.md will drop their leading blank lines and carriage returns", skill.name);
  const isUnpacked = (path: string): boolean => {
    const target = path.replace(/^\.\/|\/$/g, "");
    if (target.startsWith("../")) return !crew.skills.some(({ name }) => isWithin(`../${name}`, target));
    return /[./]/.test(path) && target !== "SKILL.md" && !files.some((file) => isWithin(target, file.path));
  };
  for (const { path } of linksOf(body, isUnpacked))
    out.note("These links lead to no file in the skill's folder", `${skill.name}: ${path}`);
  noteSpecFields(skill, ["description", "content", "order"], out);
  const lines = [
    ...mainFieldLines(skill),
    ...otherFields(skill, loaders, out),
    ...metadataLines(crew, skill, loaders, out),
  ];
  const entries = [
    { path: "SKILL.md", bytes: utf8(`---\n${lines.join("\n")}\n---\n${body}`), executable: false },
    ...files.map(({ path, read, executable }) => ({ path, bytes: read(), executable })),
  ];
  for (const { path, bytes, executable } of entries) {
    if (bytes.length < LONGEST_POINTER && LFS_POINTER.test(String.fromCharCode(...bytes)))
      out.fail(
        skill,
        `${quote(path)} is only a Git LFS pointer, which would be packed in place of the file`,
        "run git lfs pull",
      );
    out.file(crew, `${parent}/${skill.name}/${path}`, bytes, executable);
  }
  return entries;
}

function failingOn(loaders: readonly Loader[], quirk: Quirk): Loader[] {
  return loaders.filter((loader) => failsOn(loader, quirk));
}

function canHold(skill: Skill, loaders: readonly Loader[], out: Emitter): boolean {
  if (/[/\\]|^\.|^$/.test(skill.name)) {
    out.fail(skill, `the name ${quote(skill.name)} cannot be a folder's`, "use a-z, 0-9 and single hyphens");
    return false;
  }
  if (portableDescription(skill) !== skill.description.text)
    out.note("Space or a line break around the description is left out of", skill.name);
  const source = fileNameOf(folderOf(skill.file.path));
  // A name that got its plugin's in front has a note of its own.
  if (skill.hasFolder && source !== skill.name && `${skill.plugin ?? ""}-${source}` !== skill.name)
    out.note("These get a folder with their own name, in place of their source's", skill.name);
  let isHeld = true;
  for (const oddity of odditiesWhenBuilt(skill)) {
    const { quirk, fact, help } = oddity;
    if (failingOn(loaders, quirk).length > 0) {
      const message = `${fact}, so ${effectOn(failingOn(loaders, quirk), quirk)} ${quote(skill.name)}`;
      out.fail(locationOf(skill.file, oddity), message, help ? `${help}, or ${EXCLUDE}` : EXCLUDE);
      isHeld = false;
    } else if (failsOn(SPECIFICATION, quirk))
      out.note("The name or description is against the Agent Skills specification in", skill.name);
  }
  return isHeld;
}

function ownFieldsOf({ format, document }: Skill): YamlNode | undefined {
  return format === "manifest" ? undefined : document;
}

/** Those that some host reads, unless one of the loaders refuses them. A restriction is never left out. */
function otherFields(skill: Skill, loaders: readonly Loader[], out: Emitter): string[] {
  const refusing = listOf(failingOn(loaders, "foreign-field").map(({ title }) => title));
  return entriesOf(ownFieldsOf(skill)).flatMap(({ key, value }) => {
    const field = key.text;
    if (MAIN_FIELDS.includes(field) || (skill.format === "source" && SOURCE_FIELDS.includes(field))) return [];
    if (Object.hasOwn(SPEC_FIELDS, field)) return [textFieldLine(field, asText(value))];
    if (skill.restrictions?.some(({ text }) => text === field)) {
      const message = `${refusing} refuses the field ${field}, and without it ${quote(skill.name)} would be less restricted`;
      if (refusing) out.fail(locationOf(skill.file, key), message, EXCLUDE);
      const deaf = loaders.filter(({ fields }) => !fields?.includes(field)).map(({ title }) => title);
      if (deaf.length > 0)
        out.note(`Kept, but not known to be honoured by ${listOf(deaf, "or")}`, `${skill.name}: ${field}`);
      return fieldLines(field, value);
    }
    if (refusing || !Object.hasOwn(SKILL_FIELDS, field)) {
      const reason = refusing ? `${refusing} refuses` : "No host reads";
      out.note(`${reason} these fields, so they are left out`, field);
      return [];
    }
    // `[file]` is a list to YAML, and a hint to its author.
    const hint =
      field === "argument-hint" && value.kind !== "scalar" ? writtenSpanOf(skill.file.text, value) : undefined;
    return hint ? [textFieldLine(field, sliceOf(skill.file.text, hint))] : fieldLines(field, value);
  });
}

function asText(value: YamlNode): string {
  if (value.kind === "scalar") return value.text;
  const words = scalarsOf(value).map(({ text }) => text);
  return value.kind === "list" && words.length === value.items.length ? words.join(" ") : JSON.stringify(toData(value));
}

function metadataLines(crew: CrewModel, skill: Skill, loaders: readonly Loader[], out: Emitter): string[] {
  const written = nodeAt(ownFieldsOf(skill), "metadata");
  if (written && written.kind !== "map" && asText(written) !== "")
    out.note("Metadata that is not a mapping is left out of", skill.name);
  const lines = new Map<string, string>();
  const misreading = failingOn(loaders, "shadowed");
  for (const { key, value } of entriesOf(written)) {
    if (misreading.length > 0 && (key.text === "name" || key.text === "description")) {
      const message = `metadata has a ${key.text} of its own, so ${effectOn(misreading, "shadowed")}`;
      out.fail(locationOf(skill.file, key), message, "rename the key");
    }
    if (value.kind !== "scalar")
      out.note("Metadata can only be text, so these are written as JSON", `${skill.name}: ${key.text}`);
    lines.set(
      key.text,
      textFieldLine(key.text, value.kind === "scalar" ? value.text : JSON.stringify(toData(value)), "  "),
    );
  }
  const { crew: crewKey, order: orderKey } = SKILL_METADATA;
  if (crew.name !== "") lines.set(crewKey, textFieldLine(crewKey, crew.name, "  "));
  if (skill.order !== undefined) lines.set(orderKey, textFieldLine(orderKey, String(skill.order), "  "));
  for (const list of ["tags", "examples"] as const) {
    if (skill[list].length > 0) lines.set(SKILL_METADATA[list], listFieldLine(SKILL_METADATA[list], skill[list], "  "));
  }
  return lines.size > 0 ? ["metadata:", ...lines.values()] : [];
}

export interface SkillFile {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly executable: boolean;
}
