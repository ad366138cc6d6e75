import { lines, puttingToWork, skillMd } from "@adl/checker";
import { defineRule, extensionOf, fileNameOf, folderOf, isWithin, joinPath, quote, type ParsedBody } from "@adl/model";
import { matchesAt, sliceOf, wordOf, type Span } from "@adl/parser";
import { appendTo } from "@adl/util";
import { placeOfSkill } from "../reader/place.ts";
import { isHedged, isSkillFolderBody, offsetsOf, OWN_FOLDER } from "./named-files.ts";

/** What may stand between the start of a command and its program. */
const PREFIX = String.raw`(?:[A-Z_]+=\S* |(?:if|then|do|sudo|exec|time|nohup|timeout \d\w*) )*`;
/** A word that starts where a shell expects a command or after "run", and that has a slash at this offset. */
const COMMAND = new RegExp(
  String.raw`(?<=(^[ \t]*(?:\$ )?|\x60|\$\(|(?:&&|[|;]) *|\b[Rr]un )(${PREFIX})((?:[\w"$<>{}~./-]){1,120}))\/[\w./-]*\w"?(?=[\s\x60);,]|\.(?!\S)|$)`,
  "my",
);
/** The last characters of the folders that a script's path has: ./, scripts/, bin/ and a variable. */
const LAST_OF_FOLDER = '.}sn"';
const PLUGIN_ROOT = /^\$\{?CLAUDE_PLUGIN_ROOT\}?\//;
const WITH_INTERPRETER = /`? (?:with|through|using|via|under) `?(?:bash|sh|python|node|uv|bun|ruby)/iy;
/** After "uv run" or "bun run", a script is an argument. */
const AFTER_ORDER = /(?<=(?:^\W*|[.,:] |[Tt]hen )[Rr]un )/my;
const VERB_BEFORE = /(?<=([A-Za-z]+)[*:]* +`?)/y;
/** A chmod of a glob, a variable or a folder, or one that names nothing. */
const OF_MANY = /[*$<]|-R|\{\}|(?:x|\d|\/|scripts)(?:`|\s*$)/;
const SHEBANG = /^#! *(?:\S*\/env +(?:-S +)?|\S*\/)?([\w.-]+(?: [\w .=-]+)?)\s*?$/m;
const INTERPRETERS: Readonly<Record<string, string>> = {
  ".sh": "bash",
  ".py": "python3",
  ".js": "node",
  ".mjs": "node",
  ".rb": "ruby",
};

const example = (command: string): Record<string, string> => ({
  "skills/pending/SKILL.md": skillMd("pending", `Run \`${command}\`.`),
  "skills/pending/scripts/events.sh": lines("#!/bin/sh", "kubectl get events"),
});

export const unrunnableScript = defineRule({
  id: "unrunnable-script",
  severity: "warning",
  finds: "A script of a skill or its plugin that is run directly, and has no run bit",
  why: 'The shell answers "Permission denied". Where git tracks the script its mode there counts, since every clone gets that. The fix puts the script\'s interpreter in front of it, which also outlasts an installer that drops the bit.',
  bad: example("./scripts/events.sh"),
  good: example("sh ./scripts/events.sh"),
  body(body, report) {
    if (!isSkillFolderBody(body)) return;
    const { text, context } = body;
    const { files } = context.environment;
    for (const [path, calls] of directCallsIn(body)) {
      const [first] = calls;
      if (!first || files.isExecutable?.(path) !== false) continue;
      const chmods = text.match(/\bchmod +(?:-R +)?(?:\w*\+x|7\d\d).*/g) ?? [];
      if (chmods.some((line) => line.includes(fileNameOf(path)) || OF_MANY.test(line))) continue;
      const script = files.read(path).text;
      const declared = script.startsWith("#!") ? SHEBANG.exec(script.split("\n", 1)[0] ?? "")?.[1]?.trim() : undefined;
      const interpreter = declared ?? INTERPRETERS[extensionOf(path)];
      const folder = folderOf(context.file.path);
      const isOwn = isWithin(folder, path);
      const name = path.slice((isOwn ? folder : folderOf(placeOfSkill(context).plugin ?? "")).length + 1);
      // Where the text only says to run it, an agent picks the interpreter of anything but a shell script.
      if (
        (interpreter === undefined && !script.startsWith("#!")) ||
        (calls.every(({ isBare }) => isBare) && !/sh$/.test(interpreter ?? ""))
      )
        continue;
      const edits = calls.map((call) => ({ ...call, text: `${interpreter ?? ""} ${sliceOf(text, call)}` }));
      // A permission for the command as it is written would no longer match.
      const safe = declared !== undefined && !/^allowed-tools:/m.test(context.file.text);
      report(first, `${quote(name)} has no run bit, so this ends in "Permission denied"`, {
        help: `in the ${isOwn ? "skill" : "plugin"}'s folder, run chmod +x ${name} and git add --chmod=+x ${name}${interpreter ? `; or put ${interpreter} before it` : ""}`,
        fix: interpreter
          ? {
              title: `Run it with ${interpreter}`,
              safe,
              edits: edits.map(({ start, end, text }) => ({ start, end, text })),
            }
          : undefined,
      });
    }
  },
});

/** A bare one is nothing but the path, after a word such as "run". */
type Call = Span & { readonly isBare: boolean };

/** The file of the skill, or of its plugin, that the first word of a command stands for. */
function fileAt({ context }: ParsedBody, word: string): string | undefined {
  const folder = folderOf(context.file.path);
  const plugin = PLUGIN_ROOT.test(word) ? placeOfSkill(context).plugin : undefined;
  const home = plugin === undefined ? folder : folderOf(plugin);
  const relative =
    plugin === undefined
      ? (word.split(`skills/${fileNameOf(folder)}/`)[1] ?? word.replace(OWN_FOLDER, "./"))
      : word.replace(PLUGIN_ROOT, "");
  if (relative === word && !/^(?:\.|scripts|bin)\//.test(word)) return undefined;
  const path = joinPath(home, relative);
  return isWithin(home, path) && context.exists(path) ? path : undefined;
}

/** By the path of the file that each runs. */
function directCallsIn(body: ParsedBody): Map<string, Call[]> {
  const { text } = body;
  const calls = new Map<string, Call[]>();
  let end = 0;
  for (const slash of offsetsOf("/", text)) {
    if (slash < end || !LAST_OF_FOLDER.includes(text[slash - 1] ?? "/")) continue;
    COMMAND.lastIndex = slash;
    const [, opening = "", prefix = "", lead] = COMMAND.exec(text) ?? [];
    if (lead === undefined) continue;
    const start = slash - lead.length;
    end = COMMAND.lastIndex;
    const path = fileAt(body, text.slice(start, end).replaceAll('"', ""));
    if (path === undefined) continue;
    const [isInSpan, isAfterRun, isPlain] = [opening === "`", opening.endsWith("un "), /^\w/.test(lead)];
    const isInProse = body.skim.prose.some((prose) => prose.start <= start && start < prose.end);
    const hasArguments = matchesAt(/ +[\w"'<[$./{-]/y, text, end) && !matchesAt(/ +(?:-+ |[=:])/y, text, end);
    const isBare = isAfterRun || (!hasArguments && prefix === "" && (isInSpan || isPlain));
    VERB_BEFORE.lastIndex = start;
    const isOrdered = text[start - 2] === "!" || puttingToWork(wordOf(VERB_BEFORE.exec(text)?.[1] ?? "").base);
    // A path alone, in a sentence or in a listing, only names the file. So does a line that goes on from the one above.
    const isNamed = (isInProse && !isInSpan && !isAfterRun) || (isBare && !isOrdered);
    const isArgument = isAfterRun && !(isInProse && matchesAt(AFTER_ORDER, text, start));
    if (
      isNamed ||
      isArgument ||
      matchesAt(WITH_INTERPRETER, text, end) ||
      /\\\s*$/.test(text.slice(Math.max(0, start - 40), start))
    )
      continue;
    if (!isInProse || !isHedged(text, { start, end })) appendTo(calls, path, { start, end, isBare: isBare && isPlain });
  }
  return calls;
}
