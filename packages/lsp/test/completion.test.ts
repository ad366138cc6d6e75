import { expect, test } from "vitest";
import { AGENT, CREW, MODULES, SCENARIO, SKILL, SOURCE } from "./editor-crew.ts";
import { LanguageClient } from "./language-client.ts";

const RULE = "    NEVER delete a pod to clear its state\n";
const inSkill = (text) => [SKILL, CREW[SKILL].replace(RULE, () => text)];
const inAgent = (old, text) => [AGENT, CREW[AGENT].replace(old, text)];
const atEndOf = (path, text) => [path, CREW[path] + text];

/** The file and its text, the label to choose, the line that results, and labels that must be absent. */
const CHOICES = [
  [inSkill("    ALW‸\n"), "ALWAYS", "    ALWAYS ", ["INCLUDE", "pods_log"]],
  [inSkill("    ‸"), "WHEN … THEN …", "    WHEN ${1:condition} THEN ${2:action}", ["THEN"]],
  [inSkill(`    ‸\n${RULE}`), "NEVER", "    NEVER "],
  [inSkill("    WHEN a pod waits ‸\n"), "THEN", "    WHEN a pod waits THEN ", ["ALWAYS"]],
  [inSkill("    WHEN a pod waits TH‸\n"), "THEN", "    WHEN a pod waits THEN "],
  [inSkill("    WHEN a pod waits\n      ‸\n"), "THEN", "      THEN "],
  [inSkill("    WHEN a THEN call po‸\n"), "pods_log", "    WHEN a THEN call pods_log", ["THEN"]],
  [inSkill("    ALWAYS read LOG‸\n"), "LOG_LINES", "    ALWAYS read LOG_LINES", ["pods_log"]],
  [inSkill("    ALWAYS call pods_‸lg now\n"), "pods_log", "    ALWAYS call pods_log now"],
  [inSkill('    ALWAYS call pods_log(stream="‸stdout")\n'), "stderr", '    ALWAYS call pods_log(stream="stderr")'],
  [inSkill('    ALWAYS call pods_log(stream=‸"stdout")\n'), '"stderr"', '    ALWAYS call pods_log(stream="stderr")'],
  [inSkill("    ALWAYS call pods_log(previous=‸false)\n"), "true", "    ALWAYS call pods_log(previous=true)"],
  [inSkill('    ALWAYS call pods_log(n‸me="a")\n'), "name", '    ALWAYS call pods_log(name="a")'],
  [inAgent("- events_list", "- ‸evnts_list"), "events_list", "    - events_list"],
  [atEndOf(SOURCE, 'INCLUDE "‸old.adl"\n'), "../fragments/limits.adl", 'INCLUDE "../fragments/limits.adl"'],
  [inSkill("    DEFINE ‸\n"), "CONST", "    DEFINE CONST "],
  [inSkill("    ALWAYS call pods_log(‸)\n"), "name", '    ALWAYS call pods_log(name="$1"$0)'],
  [
    inSkill('    ALWAYS call pods_log(name="a,(", t‸\n'),
    "tail",
    '    ALWAYS call pods_log(name="a,(", tail=',
    ["name"],
  ],
  [inSkill('    ALWAYS call pods_log(stream="‸")\n'), "stderr", '    ALWAYS call pods_log(stream="stderr")'],
  [inSkill("    ALWAYS call pods_log(previous=‸)\n"), "true", "    ALWAYS call pods_log(previous=true)"],
  [inAgent("- house-style", "- ‸"), "house-style", "    - house-style", ["read-only"]],
  [inAgent("- house-style", "- house-‸"), "house-style", "    - house-style"],
  [
    inAgent(/promptRefs:[^]*style/, "promptRefs: [read-only, ‸]"),
    "house-style",
    "  promptRefs: [read-only, house-style]",
  ],
  [inAgent("- events_list", "- ev‸"), "events_list", "    - events_list", ["pods_log"]],
  [inAgent("  enabledTools", "  disc‸\n  enabledTools"), "discussRole", "  discussRole: ", ["promptRefs"]],
  [atEndOf(AGENT, "  ‸"), "disabledTools", "  disabledTools:"],
  [atEndOf(SOURCE, 'INCLUDE "../fr‸"\n'), "../fragments/limits.adl", 'INCLUDE "../fragments/limits.adl"'],
  [atEndOf(SOURCE, "ALWAYS stay under DI‸"), "DISK_LIMIT", "ALWAYS stay under DISK_LIMIT"],
  [atEndOf(SOURCE, "‸"), "INCLUDE", 'INCLUDE "$0"'],
  [[SOURCE, "---\ndescription: a\nor‸\n---\nALWAYS a\n"], "order", "order: ", ["description"]],
  [[SOURCE, "---\n‸\n---\nALWAYS a\n"], "description", "description: "],
  [[SOURCE, "---\ndescription: a\nkind: ‸\n---\nALWAYS a\n"], "module", "kind: module"],
  [["new.adl", "‸"], "DEFINE COMPONENT", "DEFINE COMPONENT ${1:name}"],
  [["pdf/SKILL.md", "---\nname: pdf\nde‸\n---\nText\n"], "description", "description: "],
  [atEndOf(SCENARIO, "‸"), "ASSERT", "ASSERT($0)", ["ALWAYS"]],
  [atEndOf(SCENARIO, "ASSERT(synthesis is‸)\n"), "synthesis is non-empty", "ASSERT(synthesis is non-empty)"],
  [
    atEndOf(SCENARIO, 'ASSERT(synthesis ‸CONTAINS "(a)")\n'),
    "synthesis is non-empty",
    "ASSERT(synthesis is non-empty)",
  ],
  [
    atEndOf(SCENARIO, "ASSERT(discussion completes within ‸9 seconds)\n"),
    "MAX_DURATION",
    "ASSERT(discussion completes within MAX_DURATION)",
  ],
  [atEndOf(SCENARIO, 'ASSERT(SSE stream emits "th‸")\n'), "thread_found", 'ASSERT(SSE stream emits "thread_found")'],
];

test("a choice leaves the right text", async () => {
  const client = await LanguageClient.start(CREW);
  for (const [[path, text], label, line, absent = []] of CHOICES) {
    const at = await client.open(path, text);
    const items = (await client.request("completion", at))?.items ?? [];
    const chosen = items.find((item) => item.label === label);
    expect.soft(chosen && client.applied(path, [chosen.textEdit]).split("\n")[at.position.line], text).toBe(line);
    expect
      .soft(
        items.filter((item) => absent.includes(item.label)),
        text,
      )
      .toEqual([]);
    await client.close(path);
  }
});

test("nothing is offered in English, in a fence, in a comment or in a Helm action", async () => {
  const client = await LanguageClient.start(CREW);
  for (const text of [
    "ALWAYS use pods‸",
    "ALWAYS café‸",
    "al‸",
    "WHEN‸",
    "WHEN a THEN‸",
    "ALWAYS call pods_log‸",
    "```\n    ‸\n    ```",
    "# AL‸",
    "ALWAYS {{ .Val‸ }}",
  ]) {
    const list = await client.request("completion", await client.open(...inSkill(`    ${text}\n`)));
    expect(list?.items ?? [], text).toEqual([]);
  }
  const context = { triggerKind: 2, triggerCharacter: "(" };
  expect(
    await client.request("completion", { ...(await client.open(...inSkill("    ALWAYS ask (‸)\n"))), context }),
  ).toMatchObject({ items: [] });
});

test("a client that tells typing from asking gets no list while a rule is typed, and all of it when asked", async () => {
  const client = await LanguageClient.start(CREW);
  const labels = async (text, isAskedFor) => {
    const { items } = await client.request("completion", { ...(await client.open(...inSkill(text))), isAskedFor });
    return items.map(({ label }) => label);
  };
  const rule = "WHEN pods crash THEN call pods_log and read LOG_LINES events";
  for (let end = 1; end <= rule.length; end++)
    expect(await labels(`    ${rule.slice(0, end)}‸\n`, false), rule.slice(0, end)).toEqual([]);
  expect(await labels("    ALWAYS read the log‸\n", true)).toContain("pods_log");
  expect(await labels("    ALWAYS call pods_log(t‸)\n", false)).toEqual(["tail"]);
});

test("the names that the words before call for come first, and a skill is offered its crew's constants", async () => {
  const modules = CREW[MODULES].replace("NEVER change", "DEFINE CONST MOST_WORDS AS 80\n    NEVER change");
  const client = await LanguageClient.start({ ...CREW, [MODULES]: modules });
  const labels = async (text) => {
    const at = await client.open(...inSkill(`    ALWAYS ${text}\n`));
    return (await client.request("completion", { ...at, isAskedFor: true })).items.map(({ label }) => label);
  };
  expect((await labels("call ‸")).slice(0, 2).sort()).toEqual(["events_list", "pods_log"]);
  expect((await labels("ask ‸"))[0]).toBe("pod-doctor");
  expect((await labels("switch to ‸"))[0]).toBe("disk-full");
  expect(await labels("call pods_log(tail=‸)")).toEqual(["LOG_LINES", "MOST_WORDS"]);
});

test("a client without snippets gets plain text", async () => {
  const client = await LanguageClient.start(CREW, { capabilities: {} });
  const { items } = await client.request("completion", await client.open(...inSkill("    W‸\n")));
  expect(items[0].textEdit.newText).toBe("WHEN condition THEN action");
});

test("every gate on offer is one that the runner reads as written", async () => {
  const client = await LanguageClient.start(CREW);
  const { items } = await client.request("completion", await client.open(...atEndOf(SCENARIO, "ASSERT(‸)\n")));
  expect(items.length).toBeGreaterThanOrEqual(10);
  for (const { label } of items) {
    await client.open(
      SCENARIO,
      CREW[SCENARIO].replace(/ASSERT[^]*/, `ASSERT(synthesis CONTAINS "a")\nASSERT(${label})\n`),
    );
    expect(await client.problems(), label).toEqual([]);
  }
});

test("signature help follows the argument under the cursor", async () => {
  const client = await LanguageClient.start(CREW);
  const active = async (text) => {
    const help = await client.request("signatureHelp", await client.open(...inSkill(`    ALWAYS call ${text}\n`)));
    const [signature] = help?.signatures ?? [];
    for (const { label } of signature?.parameters ?? []) expect(signature.label).toContain(label);
    return signature?.parameters[help.activeParameter]?.label;
  };
  expect(await active("pods_log(‸")).toBe("name: string");
  expect(await active('pods_log(name="a", ‸)')).toBe("tail?: integer");
  expect(await active('pods_log(name="a",\n      previous=tr‸ue)')).toBe("previous?: boolean");
  expect(await active('pods_log(name="a") ‸')).toBeUndefined();
  expect(await active("rate(‸)")).toBeUndefined();
});
