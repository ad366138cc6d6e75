// Tells a file that a skill should bring along from a path that it only speaks of.
import { isDenied } from "@adl/checker";
import { fileNameOf, folderOf, isWithin, joinPath, type FileContext, type ParsedBody } from "@adl/model";
import { wordOf, type NamedFile, type Span } from "@adl/parser";
import { isFolderSource } from "../../shared/sources/reader.ts";
import { foldersAround } from "../reader/place.ts";

/** What hosts put the skill's own folder in place of. */
export const OWN_FOLDER = /^(?:\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT)\}?|\{baseDir\}|<skill[-_](?:dir|root|path)>)\//;
/** Few projects have a folder of this name but skills. */
const REFERENCES = /^references?$/;
/** Skills have these, and so do the projects that they are used in. */
const COMMON = /^(?:scripts|assets|templates|examples|resources|rules)$/;
/** A page of a folder beside the skill's. */
const BESIDE = /^\.\.\/[\w-]+\/.*\.md$/;
const PLACEHOLDER = /(?:^|[/_.-])(?:foo|bar|baz|xxx+|yyyy|nnn+|path\/to)(?:[/_.-]|$)/i;
const STAND_IN = /\/(?:(?:my|your|some)[-_][^/]*|file(?:name)?|name|topic|[xyz])\.\w+$/i;
const EXAMPLE = /\b(?:e\.g|for (?:example|instance)|such as|examples?\W*:|like|your)(?!\w)|\ban? +$/i;
const OUTPUT =
  /\b(?:creat(?:e|es|ed|ing)|generat(?:e|es|ed)|writ(?:e|es|ten)|sav(?:e|es|ed)|(?:add|put|move|emit|produce|output)s?)\b/i;
const OPTIONAL =
  /\b(?:optional(?:ly)?|(?:if|when) (?!no )(?:\S+ +){0,3}(?:present|available|installed)|if (?:\S+ +){0,4}exists?)\b/i;
const ORDER = /\b(?:run|read|see|load|execute|consult|follow)\b[^.]{0,30}$/i;
const NEW_ORDER = /[,—–] *(?:then |instead )?(?:use|invoke|see|load|run) (?:the )?\W*$/;
const OF_SKILL =
  /\b(?:of|in|from|under|see|See) (?:the )?[`*]*([a-z][\w:-]*)[`*]* skill\b|([a-z][\w:-]*)[`*]* skill['’]s/;
const OWN = /^(?:current|same|own|present|installed)$/;
const CODE_SPAN = /`[^`]*(?:`|$)/g;
const NEARBY = 300;

/** Whether files can lie beside the text, as they do beside a SKILL.md or a SKILL.adl. */
export function isSkillFolderBody({ use, context }: ParsedBody): boolean {
  return use.format === "skill-md" || isFolderSource(context.file.path);
}

export function isMissing(context: FileContext, text: string, file: NamedFile): boolean {
  const folder = folderOf(context.file.path);
  const path = file.path.replace(OWN_FOLDER, "");
  const [top = ""] = path.replace(/^\.\//, "").split("/");
  const isOwn = file.isLink || path !== file.path;
  const isBeside = BESIDE.test(path);
  // A word with no dot or slash is a blank to fill in.
  if (!(isOwn ? /[./]/.test(path) : isBeside || REFERENCES.test(top) || COMMON.test(top))) return false;
  const exists = (from: string, relative = path): boolean => context.exists(joinPath(from, relative));
  if (exists(folder) || PLACEHOLDER.test(path) || !isWithin(context.environment.root, joinPath(folder, path)))
    return false;
  // The agent works in the project, and finds a path that starts from there or from the plugin.
  if (!path.startsWith("..") && foldersAround(context, folderOf(folder)).some((above) => exists(above))) return false;
  if (isOwn) return true;

  const { before, after, paragraph, line } = wordsAround(text, file);
  const isOrdered = ORDER.test(before);
  if (STAND_IN.test(path) || EXAMPLE.test(before) || OPTIONAL.test(`${before} ${after}`)) return false;
  // A skill about writing skills speaks of the files of others.
  if (!isOrdered && (OUTPUT.test(before) || fileNameOf(folder).includes("skill"))) return false;
  if (isBeside) return isOrdered;
  // As in "`references/a.md` of the pdf skill", which may stand anywhere.
  const [, owner = ""] = OF_SKILL.exec(line)?.filter(Boolean) ?? [];
  if (owner !== "" && !fileNameOf(folder).includes(owner) && wordOf(owner).kind.tag === "Word" && !OWN.test(owner))
    return false;
  const neighbours = new Set(paragraph.match(/[a-z][a-z0-9]*(?:-[a-z0-9]+)+|[a-z]+(?=`|\*\*| skill)/g));
  if ([...neighbours].some((name) => exists(`${folderOf(folder)}/${name}`))) return false;
  if (REFERENCES.test(top) || exists(folder, top)) return true;
  return top === "scripts" && isOrdered && /`(?:\.\/)?references?\//.test(text);
}

/** Whether the words around a span make it an example, an option or something not to do. */
export function isHedged(text: string, span: Span): boolean {
  const { before, after } = wordsAround(text, span);
  // "Never guess, use this instead" denies only the guessing.
  const isForbidden = isDenied(text, span.start) && !NEW_ORDER.test(before);
  return EXAMPLE.test(before) || OPTIONAL.test(`${before} ${after}`) || isForbidden;
}

/** Where a marker stands in a text. Finding one by its first character is several times quicker than by a pattern. */
export function offsetsOf(marker: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(marker); at >= 0; at = text.indexOf(marker, at + 1)) offsets.push(at);
  return offsets;
}

/** The prose of the sentence on either side of a path, and the line and the paragraph that it stands in. */
function wordsAround(text: string, { start, end }: Span): Record<"before" | "after" | "line" | "paragraph", string> {
  const [above = "", below = ""] = [
    text
      .slice(Math.max(0, start - NEARBY), start)
      .split(/\n\s*\n/)
      .at(-1),
    text.slice(end, end + NEARBY).split(/\n\s*\n/)[0],
  ];
  const line = above.slice(above.lastIndexOf("\n") + 1).replace(CODE_SPAN, " ");
  return {
    before: line.split(/[.!?] +(?=[A-Z])/).at(-1) ?? "",
    after: below.replace(/^[^`]*`/, "").split(/\n|[.!?](?: |$)/)[0] ?? "",
    line: `${above.slice(above.lastIndexOf("\n") + 1)} ${below.split("\n", 1)[0] ?? ""}`,
    paragraph: `${above} ${below}`,
  };
}
