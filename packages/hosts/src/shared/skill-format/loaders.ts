// What differs between the programs that load a SKILL.md. Checks, builds and the configuration's `hosts` all read this
// one table.

import type { YamlSlip } from "../documents/yaml-slips.ts";
import { SKILL_FIELDS } from "./fields.ts";

/** Something about a skill that not every loader takes. */
export type Quirk =
  | YamlSlip
  // The file
  | "utf-8-bom"
  | "utf-16"
  | "text-above"
  | "indented-opening"
  | "no-front-matter"
  // Its place
  | "file-name"
  | "grouping-folder"
  // The name
  | "no-name"
  | "name-not-scalar"
  | "long-name"
  | "odd-name"
  | "non-ascii-name"
  | "reserved-name"
  | "name-mismatch"
  // The description
  | "no-description"
  | "null-description"
  | "empty-description"
  | "description-not-scalar"
  | "long-description"
  | "heavy-description"
  | "tag-in-description"
  | "angle-in-description"
  // How either is written
  | "not-text"
  | "not-one-line"
  | "escape"
  | "edge-quote"
  | "dashes"
  | "shadowed"
  // Other fields
  | "repeated-key"
  | "repeated-main-key"
  | "metadata-not-mapping"
  | "bad-spec-field"
  | "bad-claude-code-field"
  | "list-hint"
  | "flow-style"
  | "foreign-field";

export interface Loader {
  readonly title: string;
  /** In the configuration's `hosts`. Without one it only stands for what others would say. */
  readonly name?: string;
  /** Folders of a project that hold its skills. The first step of each also marks all that is below it. */
  readonly folders?: readonly string[];
  /** A folder that marks its parent as a plugin, with skills in `skills/`. */
  readonly pluginMarker?: string;
  /** What it refuses is a warning even where no host is known. */
  readonly isCommon?: boolean;
  /** It takes a skill's name from the folder, outside plugins. */
  readonly namesByFolder?: boolean;
  /** It takes `Name` for `name`. */
  readonly ignoresKeyCase?: boolean;
  /** It puts arguments into the body, and runs commands in it. */
  readonly substitutes?: boolean;
  /** Those besides `name` and `description` that it is known to act on. */
  readonly fields?: readonly string[];
  readonly drops: readonly Quirk[];
  /** It loads the skill, but not as written. */
  readonly misreads?: readonly Quirk[];
  /** Against its documentation, with no run to say what happens. */
  readonly mayDrop?: readonly Quirk[];
}

const NO_FRONT_MATTER = ["text-above", "indented-opening", "no-front-matter", "unclosed"] as const;
const NO_DESCRIPTION = ["no-description", "null-description", "empty-description", "description-not-scalar"] as const;
const NO_NAME = ["no-name", "name-not-scalar"] as const;
const BAD_NAME = ["long-name", "odd-name", "name-mismatch"] as const;
/** Values that lack their quotes. Most loaders forgive some of them. */
const UNQUOTED = ["colon", "inner-colon", "wrapped-colon", "bracket-start", "unquoted"] as const;
const BAD_YAML = [...UNQUOTED, "tab-indent", "malformed"] as const;

export const SPECIFICATION: Loader = {
  title: "validators of the Agent Skills specification",
  isCommon: true,
  drops: [
    ...[...NO_FRONT_MATTER, ...NO_NAME, ...BAD_NAME, ...NO_DESCRIPTION, ...BAD_YAML],
    ...(["long-description", "repeated-key", "repeated-main-key", "bad-spec-field"] as const),
  ],
};

export const LOADERS: readonly Loader[] = [
  {
    name: "claude-code",
    title: "Claude Code",
    folders: [".claude/skills"],
    pluginMarker: ".claude-plugin",
    isCommon: true,
    namesByFolder: true,
    substitutes: true,
    fields: Object.keys(SKILL_FIELDS),
    drops: ["file-name", "grouping-folder"],
    misreads: ["text-above", "indented-opening", "unclosed", "malformed"],
    mayDrop: [...UNQUOTED, "tab-indent", "utf-16", "repeated-key", "repeated-main-key", "bad-claude-code-field"],
  },
  {
    name: "codex",
    title: "Codex",
    folders: [".agents/skills", ".codex/skills"],
    isCommon: true,
    drops: [
      ...[...NO_FRONT_MATTER, ...NO_DESCRIPTION].filter((quirk) => quirk !== "indented-opening"),
      ...(["utf-8-bom", "utf-16", "file-name", "name-not-scalar", "long-name", "repeated-main-key"] as const),
      ...(["metadata-not-mapping", "wrapped-colon", "unquoted", "tab-indent", "malformed"] as const),
    ],
  },
  {
    name: "gemini",
    title: "Gemini CLI",
    folders: [".agents/skills", ".gemini/skills"],
    isCommon: true,
    ignoresKeyCase: true,
    drops: [...NO_FRONT_MATTER, "file-name", "grouping-folder", "no-name", "no-description"],
  },
  {
    name: "opencode",
    title: "OpenCode",
    folders: [".agents/skills", ".opencode/skills", ".opencode/skill"],
    isCommon: true,
    drops: [
      ...[...NO_FRONT_MATTER, ...NO_NAME],
      ...(["utf-16", "file-name", "null-description", "description-not-scalar", "not-text"] as const),
      ...(["repeated-key", "repeated-main-key", "inner-colon", "bracket-start", "unquoted", "malformed"] as const),
    ],
  },
  {
    name: "copilot",
    title: "Copilot",
    folders: [".github/skills"],
    fields: ["argument-hint"],
    drops: [...NO_FRONT_MATTER, "list-hint", "file-name"],
    mayDrop: SPECIFICATION.drops,
  },
  {
    name: "kiro",
    title: "Kiro",
    folders: [".kiro/skills"],
    drops: [
      ...[...NO_FRONT_MATTER, ...NO_NAME, ...BAD_NAME, ...NO_DESCRIPTION],
      ...(["long-description", "malformed", "file-name"] as const),
    ],
    mayDrop: [...BAD_YAML, "utf-16", "non-ascii-name", "grouping-folder", "repeated-key", "repeated-main-key"],
  },
  {
    name: "claude-ai",
    title: "claude.ai",
    drops: [
      ...SPECIFICATION.drops.filter((quirk) => quirk !== "name-mismatch"),
      ...(["utf-8-bom", "utf-16", "non-ascii-name", "reserved-name", "tag-in-description", "foreign-field"] as const),
    ],
    mayDrop: ["name-mismatch", "angle-in-description", "not-text"],
  },
  {
    // Its Go runtime reads front matter line by line, its Python runtime as YAML, and its next version through adk-go.
    name: "kagent",
    title: "kagent",
    drops: [
      ...[...NO_FRONT_MATTER, ...NO_NAME, ...NO_DESCRIPTION, ...BAD_YAML],
      ...(["utf-8-bom", "utf-16", "not-text", "odd-name", "non-ascii-name", "long-name"] as const),
      ...(["long-description", "heavy-description"] as const),
    ],
    misreads: ["name-mismatch", "not-one-line", "escape", "edge-quote", "dashes", "shadowed"],
  },
  {
    // It gets only what a build has read.
    name: "kubemoot",
    title: "Kubemoot",
    drops: ["no-front-matter", "unclosed", "malformed", ...NO_DESCRIPTION, "odd-name", "non-ascii-name"],
  },
  SPECIFICATION,
  { title: "skills-ref", drops: ["utf-8-bom", "flow-style", "foreign-field"] },
];

export const LOADER_NAMES: readonly string[] = LOADERS.flatMap(({ name }) => name ?? []);

export function loadersNamed(names: readonly string[] = []): Loader[] {
  return LOADERS.filter(({ name }) => name !== undefined && names.includes(name));
}
