import { lines, puttingToWork, skillMd } from "@adl/checker";
import { appendTo, defineRule, extensionOf, folderOf, isWithin, joinPath, quote, type ParsedBody } from "@adl/model";
import { matchesAt, sliceOf, wordOf, type Span } from "@adl/parser";
import { isHedged, isSkillFolderBody, offsetsOf } from "./named-files.ts";

/** A word that starts where a shell expects a command, and that has a slash at this offset. */
const COMMAND =
  /(?<=(?:^[ \t]*(?:\$ )?|`|\$\(|(?:&&|[|;]) *)((?:[A-Z_]+=\S* )*)("?(\.|scripts|bin|\$\{(?:CLAUDE_)?SKILL_(?:DIR|ROOT)\}|\{baseDir\})))"?\/([\w./-]+)"?(?=[\s`)]|$)/my;
/** The last characters of what COMMAND takes before its slash. */
const LAST_OF_TOP = ".}sn";
const VERB_BEFORE = /(?<=([A-Za-z]+)[*:]* +`)/y;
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
  finds: "A skill's script that is run directly, and has no run bit",
  why: 'The shell answers "Permission denied". Where git tracks the script its mode there counts, since every clone gets that. The fix puts the script\'s interpreter in front of it, which also outlasts an installer that drops the bit.',
  bad: example("./scripts/events.sh"),
  good: example("sh ./scripts/events.sh"),
  body(body, report) {
    if (!isSkillFolderBody(body)) return;
    const { text, context } = body;
    const { files } = context.environment;
    for (const [path, calls] of directCallsIn(body)) {
      const [first] = calls;
      if (!first || /\bchmod +(?:\w*\+x|7\d\d)/.test(text) || files.isExecutable?.(path) !== false) continue;
      const script = files.read(path).text;
      const declared = script.startsWith("#!") ? SHEBANG.exec(script.split("\n", 1)[0] ?? "")?.[1]?.trim() : undefined;
      const interpreter = declared ?? INTERPRETERS[extensionOf(path)];
      const name = path.slice(folderOf(context.file.path).length + 1);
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
        help: `in the skill's folder, run chmod +x ${name} and git add --chmod=+x ${name}${interpreter ? `; or put ${interpreter} before it` : ""}`,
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

/** By the path of the skill's file that each runs. */
function directCallsIn(body: ParsedBody): Map<string, Call[]> {
  const { text, context } = body;
  const folder = folderOf(context.file.path);
  const calls = new Map<string, Call[]>();
  for (const slash of offsetsOf("/", text)) {
    const at = text[slash - 1] === '"' ? slash - 1 : slash;
    if (!LAST_OF_TOP.includes(text[at - 1] ?? "/")) continue;
    COMMAND.lastIndex = at;
    const [, variables = "", lead = "", top = "", rest] = COMMAND.exec(text) ?? [];
    if (rest === undefined) continue;
    const [start, end] = [at - lead.length, COMMAND.lastIndex];
    const path = joinPath(folder, /^\w/.test(top) ? `${top}/${rest}` : rest);
    if (!isWithin(folder, path) || !context.exists(path)) continue;
    const isInSpan = text[start - variables.length - 1] === "`";
    const isInProse = body.skim.prose.some((prose) => prose.start <= start && start < prose.end);
    const hasArguments = matchesAt(/ +[\w"'<[$./{-]/y, text, end) && !matchesAt(/ +(?:-+ |[=:])/y, text, end);
    const isBare = !hasArguments && (isInSpan || /^\w/.test(top));
    VERB_BEFORE.lastIndex = start;
    const isOrdered = text[start - 2] === "!" || puttingToWork(wordOf(VERB_BEFORE.exec(text)?.[1] ?? "").base);
    // A path alone, in a sentence or in a listing, only names the file. So does a line that goes on from the one above.
    if ((isInProse && !isInSpan) || (isBare && !isOrdered) || /\\\s*$/.test(text.slice(Math.max(0, start - 40), start)))
      continue;
    if (!isInProse || !isHedged(text, { start, end }))
      appendTo(calls, path, { start, end, isBare: isBare && /^\w/.test(top) });
  }
  return calls;
}
