import { skillMd } from "@adl/checker";
import {
  defineRule,
  fileNameOf,
  folderOf,
  isWithin,
  joinPath,
  quote,
  type Details,
  type ParsedBody,
  type Report,
} from "@adl/model";
import { lineStartAt, wordsIn, type NamedFile } from "@adl/parser";
import { placeOfSkill, skillAround } from "../reader/place.ts";
import { isHedged, isSkillFolderBody, offsetsOf, OWN_FOLDER } from "./named-files.ts";

/** At a marker: the start of the path, the user's name, and the rest. */
const HOME =
  /(?<=(?:^|[\s`"'(=<]|file:\/\/\/?)((?:[A-Za-z]:|\/mnt\/[a-z]|\/[a-z])?(?:\/|\\+)?))(?:\/home|(?<=[/\\])Users)[/\\]+([A-Za-z][\w.-]*(?: [A-Z][a-z]+)?)[/\\]+[\w.][^\s`"')>]*/y;
/** Stand-ins for the reader's name, and the accounts of containers, runners and sandboxes, which are the same for all. */
const NOBODY_IN_PARTICULAR = new Set(
  wordsIn(`me you user name foo example someone test dev developer alice bob john jane shared public default admin
  administrator app appuser node nonroot ubuntu debian ec2-user opc pi vagrant runner circleci jenkins travis gitpod git
  vscode codespace coder jovyan linuxbrew claude agent sandbox oai daytona deploy www site docker postgres`),
);
const STAND_IN = /^(?:my|your|john |jane |user[-_]?name|x+$)|user$/i;
/** At the slash before `skills`: a folder under the user's home or .claude, the skill's name, and a file. */
const INSTALLED = /(?<=(?<![\w/}])((?:~|\$HOME|\$\{HOME\})\/[\w./-]+|\.claude))\/skills\/([\w.-]+)\/([\w./-]*\w)/y;
const CLIMBING = /(?<=[ @]"?(\$\{\w+\}\/)?)(?:\.\.\/)+[\w./-]+\.\w+/y;
const AS_SHOWN = /\b(?:manual(?:ly)?|bad|wrong|example)\b|❌/i;
const BY_HAND = /\binstall\w* manually|\bmanual(?:ly)? install/i;
const NEARBY = 200;

const example = (path: string): Record<string, string> => ({
  "skills/pending/SKILL.md": skillMd("pending", `Append what you find to \`${path}\`.`),
});

export const unportablePath = defineRule({
  id: "unportable-path",
  severity: "warning",
  finds: "A path in a skill that works only on its author's machine, or that leaves the skill",
  why: "A skill is copied to other machines, and often without the folders around it. A path into someone's home folder then leads nowhere, and so do ../ and a path to the skill's own files through its author's checkout or, in a plugin, through .claude/skills. A project's own skills, as in .claude/skills, may name the project's files. A link to another skill, or to an agent, a command or another skill's file in the same plugin, is info.",
  bad: example("/Users/jdoe/ops/findings.md"),
  good: example("findings.md"),
  body(body, report) {
    if (!isSkillFolderBody(body)) return;
    const { text } = body;
    const slashes = offsetsOf("/", text);
    const before = (folder: string): number[] => slashes.filter((at) => text.startsWith(folder, at + 1));
    checkHomes(body, [...offsetsOf("Users", text), ...before("home/")], report);
    checkInstalledPaths(body, before("skills/"), report);
  },
});

function isShownOnly(text: string, start: number, end: number): boolean {
  return isHedged(text, { start, end }) || AS_SHOWN.test(text.slice(Math.max(0, start - NEARBY), start));
}

/** Each home folder is one mistake. */
function checkHomes({ text }: ParsedBody, cues: readonly number[], report: Report): void {
  let users: Set<string> | undefined;
  for (const at of cues) {
    HOME.lastIndex = at;
    const [, lead = "", user] = HOME.exec(text) ?? [];
    if (user === undefined || NOBODY_IN_PARTICULAR.has(user.toLowerCase()) || STAND_IN.test(user) || users?.has(user))
      continue;
    const [start, end] = [at - lead.length, HOME.lastIndex];
    const isRoute = /\b(?:GET|POST|PUT|PATCH|DELETE|href|route|url)\b/.test(
      text.slice(Math.max(lineStartAt(text, start), start - NEARBY), start),
    );
    const isInTraceback = text.startsWith('", line ', end) || /:\d+:\d+$/.test(text.slice(start, end));
    if (isRoute || isInTraceback || isShownOnly(text, start, end)) continue;
    (users ??= new Set()).add(user);
    report({ start, end }, `this path is in the home folder of ${quote(user)}, so it works on no other machine`, {
      help: "give the path from the skill's or the project's folder, or start it with ~",
    });
  }
}

/** Claude Code keeps a plugin in a cache of its own, and not among the user's skills. */
function checkInstalledPaths({ text, context }: ParsedBody, cues: readonly number[], report: Report): void {
  const folder = folderOf(context.file.path);
  for (const at of cues) {
    INSTALLED.lastIndex = at;
    const [, home = "", name, file = ""] = INSTALLED.exec(text) ?? [];
    const [start, end] = [at - home.length, INSTALLED.lastIndex];
    // A path to the SKILL.md itself says where to install it.
    if (name !== fileNameOf(folder) || file === "SKILL.md" || !context.exists(joinPath(folder, file))) continue;
    // Any other skill may well be installed in a host's folder, but not in its author's checkout.
    const isHosts = /(?:^|\/)\.\w/.test(home);
    if (isHosts && placeOfSkill(context).plugin === undefined) continue;
    const section = text.slice(Math.max(0, text.lastIndexOf("\n#", start)), start);
    if (BY_HAND.test(section) || isShownOnly(text, start, end)) continue;
    report(
      { start, end },
      `${isHosts ? "a plugin's skills are" : "a skill is"} not installed in ${home}/skills, so this works only where someone has copied the skill there`,
      {
        help: `write ${isHosts ? "${CLAUDE_SKILL_DIR}/" : ""}${file}, here and wherever the skill names its own files`,
      },
    );
    return;
  }
}

/** The paths that start with ../ and stand as words of their own, as in a command. */
export function climbingPathsIn(text: string): NamedFile[] {
  return offsetsOf("../", text).flatMap((at) => {
    CLIMBING.lastIndex = at;
    const [rest, top = ""] = CLIMBING.exec(text) ?? [];
    return rest ? [{ start: at - top.length, end: at + rest.length, path: top + rest, isLink: false }] : [];
  });
}

/** What is to be said of a path that leads to a file outside the skill; nothing for any other. */
export function escapeOf({ text, context }: ParsedBody, file: NamedFile): (Details & { message: string }) | undefined {
  if (!file.path.includes("../") || /\/(?:licen[cs]e|readme|changelog|contributing)[^/]*$/i.test(file.path))
    return undefined;
  const folder = folderOf(context.file.path);
  const path = joinPath(folder, file.path.replace(OWN_FOLDER, ""));
  const { plugin, collection } = placeOfSkill(context);
  // A project's own skills stay with the project, and a page with the skill around it.
  const outer = skillAround(context, folderOf(folder));
  if (
    isWithin(outer === undefined ? folder : folderOf(outer), path) ||
    (collection !== undefined && plugin === undefined)
  )
    return undefined;
  // Outside the project, what is there differs from one checkout to the next.
  const isThere = isWithin(context.environment.root, path) ? context.exists(path) : file.isLink;
  if (!isThere || isHedged(text, file)) return undefined;
  const owner = skillAround(context, path);
  const isOtherSkill = owner !== undefined && (owner === path || folderOf(owner) === path);
  const isPartOfPlugin =
    plugin !== undefined &&
    isWithin(folderOf(plugin), path) &&
    (owner !== undefined || /^\/(?:agents|commands)\//.test(path.slice(folderOf(plugin).length)));
  const isCompanion = isOtherSkill || isPartOfPlugin;
  if (isCompanion && !context.isShown("unportable-path", "info")) return undefined;
  return {
    message: `${quote(file.path)} is outside the skill's folder, so it is missing wherever the skill is installed alone`,
    help:
      owner === undefined
        ? "copy the file into the skill's folder, or link to its web address"
        : "name the other skill instead, or copy the file",
    severity: isCompanion ? "info" : undefined,
  };
}
