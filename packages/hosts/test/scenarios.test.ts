import { skillManifest } from "@adl/checker";
import { describe, expect, test } from "vitest";
import { check } from "../../checker/test/check.ts";

const QUESTION = 'DEFINE CONST QUESTION AS "Which nodes are there?"';
const GATE = "ASSERT(synthesis is non-empty)";
const adl = (...lines: string[]) => check({ "fitness/a.adl": `${lines.join("\n")}\n` });
const markdown = (...lines: string[]) => check({ "a.yaml": skillManifest(), "fitness/a.md": `${lines.join("\n")}\n` });

describe("statements that the runner misreads", () => {
  test.each([
    "ASSERT synthesis is non-empty <<< ignored-statement",
    'ASSERT (synthesis CONTAINS "a") <<< ignored-statement',
    'assert(synthesis CONTAINS "a") <<< ignored-statement',
    'ASERT(synthesis CONTAINS "a") <<< misspelled-keyword',
    "DEFINE CONST MAX_DURATION = 90 seconds <<< ignored-statement",
    "DEFINE CONST MAX_DURATION as 90 seconds <<< ignored-statement",
    "DEFINE CONST MAX_DURATON AS 90 seconds <<< ignored-statement",
    "DEFINE MAX_DURATION AS 90 seconds <<< ignored-statement",
    "DESCRIPTION: Lists the nodes <<< ignored-statement",
    "NEVER mention pods <<< ignored-statement",
    "DESCRIPTION Lists the nodes\nand their roles <<< ignored-statement",
    'ASSERT(synthesis CONTAINS "a")\nAND "b" <<< ignored-statement',
    'ASSERT(synthesis CONTAINS "a")\n  ASSERT(synthesis CONTAINS "b") <<< merged-statement',
    'ASSERT(synthesis CONTAINS "a")\n\t# about "b" <<< merged-statement',
    'ASSERT(synthesis CONTAINS "a" <<< merged-statement',
    'ASSERT(synthesis CONTAINS "a) <<< merged-statement',
    'DESCRIPTION Finds the 3.5" disks <<< merged-statement',
    "DESCRIPTION Lists nodes (all of them <<< merged-statement",
    'DEFINE CONST NOTE AS "a \\" b" <<< merged-statement',
    'ASSERT(synthesis CONTAINS "a") # not "b" <<< merged-statement',
    "DEFINE CONST MAX_DURATION AS 90s # plenty <<< merged-statement",
    'DEFINE CONST QUESTION AS "Again?" <<< duplicate-definition',
    'REQUIRES a deployed crew\n  with discussion on\n\nThis is prose.\n\n  ASSERT(synthesis CONTAINS "#1")',
    'ASSERT(synthesis CONTAINS "a"\nAND "b")',
  ])("%s", (lines) => adl(QUESTION, lines, GATE));

  test("the first statement after a byte order mark", () => {
    const [found] = adl(`\uFEFF${QUESTION} <<< ignored-statement`, GATE);
    expect(found.message).toContain("byte order mark");
  });
  test("the only statement after a byte order mark, where a comment then passes for a title", () => {
    const [found] = adl(`\uFEFF${GATE} <<< ignored-statement`, "# Nodes");
    expect(found.message).toContain("reads the file as Markdown");
  });
  test("a comment after a byte order mark does no harm", () => adl("\uFEFF# Nodes", QUESTION, GATE));
  test("no assertion", () => adl(`${QUESTION} <<< vacuous-assertion`));
});

describe("constants", () => {
  test.each([
    ['QUESTION AS "What is "etcd""', "type-mismatch", 'What is "etcd'],
    ['QUESTION AS "One?\\nTwo?"', "type-mismatch", "no escapes"],
    ["QUESTION AS 'Which nodes?'", "type-mismatch", "'Which nodes?'"],
    ['QUESTON AS "Which nodes?"', "missing-question", "Hello"],
    ['QUESTION AS ""', "missing-question", "Hello"],
  ])("%s", (definition, rule, says) => {
    expect(adl(`DEFINE CONST ${definition} <<< ${rule}`, GATE)[0].message).toContain(says);
  });

  test.each([
    ["5 min", 5],
    ["5 m", 5],
    ["500 ms", 500],
    ["2 minutes 30 seconds", 120],
    ["1.5 minutes", 120],
    ["5min", 120],
    ["90seconds", 120],
    ["soon", 120],
  ])("a duration of %s is read as %i seconds", (value, seconds) => {
    const [found] = adl(QUESTION, `DEFINE CONST MAX_DURATION AS ${value} <<< type-mismatch`, GATE);
    expect(found.message).toContain(`as ${seconds} seconds`);
  });

  test.each(["2m30s", "1.5h", '"90s"', "300", "45 sec", "8 Minutes", "1 hour"])(
    "a duration of %s is read as written",
    (value) => adl(QUESTION, `DEFINE CONST MAX_DURATION AS ${value}`, 'DEFINE CONST TIERS AS "Smoke, standard"', GATE),
  );
});

describe("assertions", () => {
  test.each([
    ["discussion completes within 600 seconds", "untimed-deadline", "stays 120 seconds"],
    ["0 specialists contribute with signal=agree", "vacuous-assertion", "at least 0"],
    ["two specialists agree", "vacuous-assertion", "at least 0"],
    ["2+ specialists agree", "vacuous-assertion", "at least 0"],
    [">=2 specialists agree", "vacuous-assertion", "at least 0"],
    ["at most 2 specialists agree", "misread-assertion", "at least 2"],
    ["exactly 1 specialist agrees", "misread-assertion", "at least 1"],
    ["at least 1 specialist disagrees", "misread-assertion", "at least 1 specialist agrees"],
    ['synthesis matches "a" at most 3 times', "misread-assertion", "at least 3 times"],
    ["at least 1 tooler contributes with signal=agree", "vacuous-assertion", "always passes"],
    ["at least 1 specialist contributes with signal=concern", "vacuous-assertion", "always passes"],
    ['a "phase" event is emitted', "vacuous-assertion", "always passes"],
    ['synthesis must contain "a"', "vacuous-assertion", "always passes"],
    [`synthesis doesn't contain "a"`, "vacuous-assertion", "always passes"],
    ['synthesis includes "a"', "vacuous-assertion", "always passes"],
    ["synthesis is not empty", "vacuous-assertion", "always passes"],
    ['answer CONTAINS "a"', "vacuous-assertion", "always passes"],
    ['synthesis matches "a+"', "vacuous-assertion", "always passes"],
    ["synthesis CONTAINS node", "vacuous-assertion", "no term"],
    ["synthesis CONTAINS EXPECTED", "vacuous-assertion", "no term"],
    ["synthesis CONTAINS 'node'", "vacuous-assertion", "no term"],
    ["synthesis CONTAINS “node”", "vacuous-assertion", "no term"],
    ['synthesis CONTAINS ""', "vacuous-assertion", "no term"],
    [`synthesis CONTAINS "a" AND 'b'`, "misread-assertion", 'contains "a"'],
    ['synthesis CONTAINS "a" OR "b"', "misread-assertion", 'all of "a", "b"'],
    ['synthesis CONTAINS "a" AND does NOT CONTAIN "b"', "misread-assertion", 'none of "a", "b"'],
    ['synthesis never contains "x"', "misread-assertion", 'contains "x"'],
    ['NOT synthesis CONTAINS "x"', "misread-assertion", 'contains "x"'],
    ['SSE stream emits no "error" event', "misread-assertion", '"error" arrives'],
    ['synthesis CONTAINS "coordinator"', "misread-assertion", "not empty"],
    ['synthesis CONTAINS "does not contain"', "misread-assertion", "none of"],
    ['synthesis is non-empty and CONTAINS "a"', "misread-assertion", "not empty"],
    ['SSE stream emits "agree" event', "type-mismatch", "always fails"],
    ['SSE stream emits "Done" event', "type-mismatch", "always fails"],
    ["SSE stream emits done event", "type-mismatch", "always fails"],
    ['synthesis matches "a" several times', "vacuous-assertion", "at least 0 times"],
    ['synthesis matches "(?=a)" at least 1 times', "type-mismatch", "RE2"],
    ['synthesis matches "(a)\\1" at least 1 times', "type-mismatch", "RE2"],
    ['synthesis CONTAINS "a" at least 3 times', "misread-assertion", 'contains "a"'],
    ["discussion never completes within 5 seconds", "misread-assertion", "ends before"],
    ['synthesis matches "a*" at least 1 times', "vacuous-assertion", "always passes"],
    ["deferred work is listed", "vacuous-assertion", "never judged"],
    ['DEFER synthesis "Names each node."', "vacuous-assertion", "no keyword"],
    ["DEFER synthesis REFLECTS each node", "vacuous-assertion", "no reference"],
    ['DEFER answer REFLECTS "Names each node."', "misread-assertion", "ANSWER"],
  ])("%s", (gate, rule, says) => {
    expect(adl(QUESTION, `ASSERT(${gate}) <<< ${rule}`)[0].message).toContain(says);
  });

  test.each([
    "POST to discussion endpoint returns 200 with conversationId",
    'SSE stream emits "synthesis" event',
    'discussion completes with "done" event within MAX_DURATION',
    "no fewer than 2 specialists agree",
    "coordinator produces a non-empty synthesis",
    'synthesis does NOT CONTAIN "a" OR "b"',
    'synthesis CONTAINS "this or that" AND "never"',
    'synthesis matches "(?i)node-\\d+|\\pL" at least 2 times',
    'DEFER synthesis GROUNDED "Contains no event, or anything the coordinator emits."',
  ])("%s is read as written", (gate) =>
    expect(adl(QUESTION, `ASSERT(${gate})`).filter(({ rule }) => rule.id !== "unused-module")).toEqual([]),
  );

  test("only the first DEFER is judged", () =>
    adl(
      QUESTION,
      'ASSERT(DEFER synthesis REFLECTS "a")',
      'ASSERT(DEFER synthesis REFLECTS "b") <<< vacuous-assertion',
    ));

  test("only a suite judges a DEFER", () =>
    check({
      "a.yaml": [
        "apiVersion: kubemoot.ai/v1alpha1\nkind: CrewFitness\nmetadata: {name: once}\nspec:\n  crewRef: ops\n  testRef: nodes",
        `  testContent: |\n    ${QUESTION}\n    ASSERT(DEFER synthesis REFLECTS "a") <<< vacuous-assertion\n`,
      ].join("\n"),
    }));

  test("scenarios in a ConfigMap", () =>
    check({
      "a.yaml": [
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ops-fitness}\ndata:\n  README.md: |\n    - one key each",
        `  a.adl: |\n    ${GATE} <<< missing-question`,
        "  b.md: |\n    # Nodes\n    Which nodes?\n    - the answer is kind <<< vacuous-assertion\n",
      ].join("\n"),
    }));
});

describe("Markdown", () => {
  const head = ["# Nodes", "", "Which nodes are there?", "", "- [x] synthesis is non-empty"];

  test("a sound scenario", () =>
    markdown(
      ...head,
      "* discussion completes within 300 seconds",
      "",
      "Some notes.",
      "",
      "```reflects",
      "Names each node.",
      "```",
    ));
  test("a deadline in minutes", () => {
    expect(markdown(...head, "- discussion completes within 5 minutes <<< type-mismatch")[0].message).toContain(
      "5 seconds",
    );
  });
  test("only ## headings", () =>
    markdown("## Nodes", "Which nodes?", "- synthesis is non-empty <<< ignored-statement"));
  test("an ADL line", () => markdown(...head, 'ASSERT(synthesis CONTAINS "a") <<< ignored-statement'));
  test("a prose bullet", () => markdown(...head, "- written for the March review <<< vacuous-assertion"));
  test("a bash fence", () =>
    markdown(
      ...head,
      "```bash <<< misread-assertion",
      "kubectl get nodes",
      "```",
      "```reflects",
      "Names them.",
      "```",
    ));
  test("a fence with no keyword", () => markdown(...head, "``` <<< vacuous-assertion", "Names them.", "```"));
  test("a fence that is never closed", () => markdown(...head, "```reflects <<< ignored-statement", "Names them."));
  test("a comment under a bullet", () => markdown(...head, "<!-- a note -->"));
  test("a numbered item", () => markdown(...head, "", '1. synthesis CONTAINS "a" <<< ignored-statement'));
  test("a wrapped bullet", () => markdown(...head, '- synthesis CONTAINS "a"', '  AND "b" <<< ignored-statement'));
  test("a wrapped bullet that joins the question", () =>
    markdown("# Nodes", "Which nodes?", '- synthesis CONTAINS "a"', '  AND "b" <<< merged-statement'));
  test("a byte order mark", () => markdown("\uFEFF# Nodes <<< ignored-statement", ...head.slice(1)));
  test.each(["## Smoke", "- synthesis is non-empty", ""])("a byte order mark before the line %j", (first) => {
    const [found] = markdown(`\uFEFF${first} <<< ignored-statement`, ...head);
    expect(found.message).toContain("byte order mark");
  });
  test("a byte order mark before the question does no harm", () =>
    markdown("\uFEFFWhich nodes?", "# Nodes", "- synthesis is non-empty"));
  test("outside a Kubemoot project it is just Markdown", () => check({ "fitness/a.md": "# Workouts\n\n- run\n" }));
});
