import { isDistinctive, lines, puttingToWork, skillMd } from "@adl/checker";
import {
  closeTo,
  defineIndex,
  defineRule,
  didYouMean,
  fileNameOf,
  folderOf,
  isWithin,
  locationOf,
  quote,
  type ProjectView,
  type Skill,
} from "@adl/model";
import { lineEndAt, lineStartAt, matchesAt, skim, wordOf, wordsIn, type Span } from "@adl/parser";
import { asRecord, escapeRegExp } from "@adl/util";
import { collectionOf, skillsSideBySide } from "./collections.ts";
import { isHedged, offsetsOf } from "./named-files.ts";

const NAME = String.raw`[a-z][a-z\d]*(?:[-:][a-z\d]+)*`;
const MARKED = String.raw`[\x60*"]+[/$]?${NAME}[\x60*"]+`;
const SERIES = String.raw`${MARKED}(?:(?:,|,? (?:and|or)) ${MARKED}){0,8}`;
/** At the word "skill": names before it, in marks or bare, or names in marks after it. */
const HAND_OFF = new RegExp(
  [
    String.raw`(?<=(?:(${SERIES})|\b([A-Za-z]+) (?:the )?(?=\w+[-:])(${NAME}))(?: |\r?\n *)(?:sub-)?)[sS]kill(?:(?<=[\x60*"] skill)s)?(?![\w/-]|\.md| (?:field|file|folder|director|name))`,
    String.raw`(?<![\w/-])[sS]kill(?:(?::\**|\**:)?[ (]|s:? | tool (?:to (?:invoke|load|run)|with) )(?=\**[\x60"])(${SERIES})`,
    String.raw`(?<!\w)Skill\((${NAME})\)`,
  ].join("|"),
  "dy",
);
/** At the word "skill" of a heading such as "Related skills": the items or rows under it. */
const LISTED =
  /(?<=^(?:#.{0,40}|\**Related ))[sS]kills?\b.{0,80}(?:\r?\n)+(?:[A-Z].*(?:\r?\n)+)?((?:[-*| ].*(?:\r?\n)?){1,60})/dmy;
const LISTED_NAME = new RegExp(String.raw`(?<=^[-*|] [\x60*]+)${NAME}(?=[\x60*])(?!.*\b(?:agent|command)\b)`, "gm");
const NAMES = new RegExp(String.raw`(?<=^|[\x60*"/$])${NAME}`, "g");
/** A skill that is made here, that is gone or that is somebody else's, and a plain word in quotes. */
const NOT_HANDED_TO =
  /(?<=(?:\b(?:[Cc]reate|[Ss]caffold|[Rr]eplaces|[Ss]upersedes|old|former|legacy|new)|\w['’]s) (?:the )?[`*"]+)|(?<=skill ")[a-z]+"/y;
const QUALIFIED = new RegExp(String.raw`(?<![\w.:@-])${NAME}(?![\w/*<{-]|[.:]\w)`, "y");
/** Those that come with a host, or from its maker. */
const WELL_KNOWN = new Set(
  wordsIn(`pdf docx xlsx pptx skill-creator skill-installer frontend-design mcp-builder webapp-testing canvas-design claude-api
  simplify batch debug loop review code-review security-review init imagegen`),
);
const LEADS = new Set(wordsIn("see load follow consult invoke activate apply read to"));
const FROM_ELSEWHERE =
  /https?:|\b(?:plugin|install\w*|external|separate|global|personal|built-in|formerly|renamed|deprecated|future|planned)\b/i;
const NEARBY = 300;

interface HandOff extends Span {
  readonly written: string;
  /** The word before a name that has no marks around it. */
  readonly lead?: string | undefined;
  /** Only its prefix, the plugin's name, shows it to be a skill. */
  readonly isUnmarked?: boolean;
  /** Where the list of skills starts that it stands in. */
  readonly list?: number | undefined;
}

const byName = defineIndex(
  ["skill"],
  ({ format, name, hasFolder, file }) =>
    format === "manifest" ? [] : ["", name, ...(hasFolder ? [fileNameOf(folderOf(file.path))] : [])],
  ({ name }) => name,
);

const example = (name: string): Record<string, string> => ({
  ".claude-plugin/plugin.json": lines('{ "name": "ops" }'),
  "skills/pending/SKILL.md": skillMd("pending", `If the claim is unbound, use the \`ops:${name}\` skill.`),
  "skills/volume-checks/SKILL.md": lines("---", "name: volume-checks", "description: Inspect storage classes.", "---"),
});

export const unknownSkill = defineRule({
  id: "unknown-skill",
  severity: "warning",
  finds: "A hand-off in a SKILL.md to a skill that the project does not have",
  why: 'The agent looks for the skill, and goes on without it. A name counts beside the word "skill", in a list of related skills, and after the name of a plugin of the project, as in ops:volumes. Examples, optional skills and those of other people\'s plugins are quiet. List any other that is installed apart under external in adl.config.json.',
  bad: example("volumes"),
  good: example("volume-checks"),
  project: {
    skill(skill, project, report) {
      if (skill.format !== "skill-md") return;
      const { text, path } = skill.file;
      const handOffs = handOffsIn(text, skill.plugin ?? pluginNameAt(project, project.environment.root));
      const missing = handOffs.filter(({ written }) => isAbsent(project, skill, written));
      if (missing.length === 0) return;
      const { files } = project.environment;
      const { prose } = skim(text);
      const siblings = project
        .lookup(skillsSideBySide, collectionOf(skill))
        .flatMap((other) => (other === skill ? [] : other.name));
      const prefixNamesSkills = handOffs.some((other) => other.isUnmarked && !missing.includes(other));
      const reported = new Set<string>();
      for (const handOff of missing) {
        const { written, start, end, lead, isUnmarked, list } = handOff;
        const name = written.slice(written.lastIndexOf(":") + 1);
        const slip = closeTo(name, siblings);
        const meant =
          slip ?? siblings.find((other) => `-${other}-`.includes(`-${name}-`) || `-${name}-`.includes(`-${other}-`));
        const line = text.slice(
          Math.max(lineStartAt(text, start), start - NEARBY),
          Math.min(lineEndAt(text, end), end + NEARBY),
        );
        const isCommand = isUnmarked === true && text[start - 1] === "/";
        // A list that names none of the project's skills is one of subjects, or of other people's.
        if (
          list !== undefined &&
          !handOffs.some((other) => other.list === list && project.lookup(byName, other.written).length > 0)
        )
          continue;
        // "Use the project-level skill" is English, and `bun:test` is code.
        const isName = isUnmarked
          ? slip !== undefined ||
            isCommand ||
            prefixNamesSkills ||
            /(?<!this )skill|\b(?:invoke|delegate to|hand (?:off|over) to) \W*\w[\w-]*:/i.test(line)
          : lead === undefined ||
            written !== name ||
            (isDistinctive(name) && leadsToSkill(lead) && (meant !== undefined || !isAdjective(name)));
        const mayBeElsewhere = isCommand
          ? hasCommands(project, folderOf(collectionOf(skill)))
          : written === name && (FROM_ELSEWHERE.test(line) || fileNameOf(folderOf(path)).includes("skill"));
        // In ADL, a slip is an unknown name.
        const isUnknownName = slip !== undefined && skill.body.mentions.some((mention) => mention.name === name);
        const isInProse = prose.some((part) => part.start <= start && start < part.end);
        if (!isName || !isInProse || isUnknownName || (mayBeElsewhere && slip === undefined)) continue;
        // Commands that lie in the wrong folder are one mistake.
        const isMisplaced = isCommand && files.exists(`${folderOf(path)}/commands`);
        const mistake = isMisplaced ? "/" : written;
        if (reported.has(mistake) || isHedged(text, handOff)) continue;
        reported.add(mistake);
        const help = isMisplaced
          ? "move commands/ from the skill's folder to the plugin's, where Claude Code looks for it"
          : "correct the name, or if the skill is installed apart, list it under external in adl.config.json";
        report(
          locationOf(skill.file, handOff),
          isCommand
            ? `the plugin has no skill or command ${quote(name)}, so nobody can run this`
            : `there is no skill ${quote(written)}, so the agent cannot hand over to it`,
          (isMisplaced ? undefined : didYouMean({ start: end - name.length, end }, meant)) ?? { help },
        );
      }
    },
  },
});

/** Commands are not read, and one may have another name than its file. */
function hasCommands({ environment: { files, root } }: ProjectView, home: string): boolean {
  const manifest = `${home}/.claude-plugin/plugin.json`;
  if (!isWithin(root, home)) return false;
  return (
    files.exists(`${home}/commands`) || (files.exists(manifest) && files.read(manifest).text.includes('"commands"'))
  );
}

function leadsToSkill(lead: string): boolean {
  const { base } = wordOf(lead);
  return LEADS.has(base) || puttingToWork(base);
}

function isAdjective(name: string): boolean {
  const { text, kind } = wordOf(name.slice(name.lastIndexOf("-") + 1));
  return kind.tag !== "Word" || kind.part === "adjective" || /ed$|^(?:level|wide|party|purpose)$/.test(text);
}

function handOffsIn(text: string, plugin: string | undefined): HandOff[] {
  const found = new Map<number, HandOff>();
  for (const start of plugin === undefined ? [] : offsetsOf(`${plugin}:`, text)) {
    QUALIFIED.lastIndex = start;
    const [written] = QUALIFIED.exec(text) ?? [];
    if (written?.includes(":")) found.set(start, { written, start, end: start + written.length, isUnmarked: true });
  }
  for (const at of offsetsOf("kill", text)) {
    HAND_OFF.lastIndex = at - 1;
    LISTED.lastIndex = at - 1;
    const direct = HAND_OFF.exec(text);
    const listed = direct ? null : LISTED.exec(text);
    const match = direct ?? listed;
    if (!match) continue;
    const [from = 0, to = 0] = [1, 3, 4, 5].map((group) => match.indices?.[group]).find(Boolean) ?? [];
    for (const { 0: written, index } of text.slice(from, to).matchAll(listed ? LISTED_NAME : NAMES)) {
      const [start, lead] = [from + index, match[2]];
      if (!matchesAt(NOT_HANDED_TO, text, start))
        found.set(start, {
          written,
          start,
          end: start + written.length,
          lead,
          list: listed || text[at + 4] === "s" ? from : undefined,
        });
    }
  }
  return [...found.values()].sort((a, b) => a.start - b.start);
}

/** The name under which the plugin in a folder offers its skills. */
function pluginNameAt(project: ProjectView, home: string): string | undefined {
  const { files } = project.environment;
  const path = `${home}/.claude-plugin/plugin.json`;
  return project.memo(path, () => {
    const name = files.exists(path) ? asRecord(parsed(files.read(path).text))?.name : undefined;
    return typeof name === "string" ? name : undefined;
  });
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Whether the project would have the skill if it existed, and has neither that nor a command or an agent of its name. */
function isAbsent(project: ProjectView, skill: Skill, written: string): boolean {
  const { files, root, config } = project.environment;
  const [name = "", prefix, deeper] = written.split(":").reverse();
  if (deeper !== undefined || config.external?.some((listed) => listed === name || listed === written)) return false;
  const own = folderOf(collectionOf(skill));
  const isOwn = prefix === undefined || prefix === skill.plugin || prefix === pluginNameAt(project, own);
  const home = isOwn ? own : `${folderOf(own)}/${prefix}`;
  if (!isOwn && !(isWithin(root, home) && files.exists(`${home}/.claude-plugin`))) return false;
  const isInScope = (path: string): boolean => prefix === undefined || isWithin(home, path);
  if (
    project.lookup(byName, name).some(({ file }) => isInScope(file.path)) ||
    (prefix === undefined && WELL_KNOWN.has(name))
  )
    return false;
  const places = [
    `${collectionOf(skill)}/${name}`,
    // Authors call a plugin a skill too.
    ...(prefix === undefined ? [`${folderOf(own)}/${name}/.claude-plugin`] : []),
    ...[`skills/${name}`, `commands/${name}.md`, `agents/${name}.md`].map((path) => `${home}/${path}`),
  ];
  if (places.some((path) => isWithin(root, path) && files.exists(path))) return false;
  const unread = (files.unread?.() ?? []).filter((path) => /\/SKILL\.md$|\.adl$/.test(path) && isInScope(path));
  // A skill that stands alone is installed among others that we cannot know.
  if (prefix === undefined && unread.length === 0 && project.lookup(byName, "").length < 2) return false;
  const declares = new RegExp(`^name: *["']?${escapeRegExp(name)}["']?\\s*$`, "m");
  return (
    !unread.some((path) => path.includes(`/${name}/SKILL.`) || path.endsWith(`/${name}.adl`)) &&
    !unread.some((path) => declares.test(files.read(path).text))
  );
}
