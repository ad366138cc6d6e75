import { closeTo, type Located } from "@adl/model";
import { entriesOf, itemsOf, type YamlNode } from "@adl/parser";
import { asksForFork, switchOf } from "./fields.ts";

/** Switches, with the value that restricts nothing. */
const SWITCHES = new Map([
  ["disable-model-invocation", false],
  ["user-invocable", true],
]);
const SWITCH_NAMES = [...SWITCHES.keys()];

/** `hooks` can guard tool calls, `paths` limits when the skill applies, and `context` and `agent` confine it. */
const LIMITING =
  /^(?:hooks|paths|context|agent|(?:disallowed|denied|deny|blocked|forbidden|disabled|excluded)[-_]?tools)$/i;

/** The keys of front matter that limit who may start a skill, or what it may do. A misspelt one still shows the intent. */
export function restrictionsIn(root: YamlNode | undefined): Located[] {
  return entriesOf(root).flatMap(({ key: { text, start, end }, value }) =>
    text !== "name" && text !== "description" && restricts(text, value) ? [{ text, start, end }] : [],
  );
}

function restricts(key: string, value: YamlNode): boolean {
  const written = value.kind === "scalar" && value.type !== "null" ? value.text : "";
  if (written === "" && entriesOf(value).length + itemsOf(value).length === 0) return false;
  if (key === "context" && value.kind === "scalar") return asksForFork(written);
  const meant = closeTo(key, SWITCH_NAMES);
  return meant === undefined ? LIMITING.test(key) : switchOf(written) !== SWITCHES.get(meant);
}
