import { expect, test } from "vitest";
import { parseAdl } from "../src/adl/parse.ts";
import { LIMITS } from "../src/limits.ts";

const meant = (text: string) => parseAdl(text).misspellings.map(({ word }) => word);

test.each([
  "WHEN the database is down, page CHEN and wait",
  "WHEN the database is down, page SHEN at once",
  "WHEN the office in ATHEN calls, answer",
  "WHEN the THEX flag is set, stop",
  "WHEN it is late, call THEA",
  "NEUER Pod: immer melden",
  "REVER o plano antes de agir",
  "NEVEX is the name of the cache",
  "INCLUYE el nombre del pod",
  "NEVER page anyone, except\nwhen the database is down; THEN page the DBA",
])("%j holds words, and no keyword with a slip", (text) => expect(meant(text)).toEqual([]));

test.each([
  ["MEVER guess", "NEVER"],
  ["NEVAR guess", "NEVER"],
  ["NNEVER guess", "NEVER"],
  ["WHEN asked THNE answer", "THEN"],
  ["WHEN asked RHEN answer", "THEN"],
  ["WEHN asked THEN answer", "WHEN"],
])("%j has a slip", (text, keyword) => expect(meant(text)).toEqual([keyword]));

test("past the nesting limit there is nothing to find but the limit", () => {
  expect(parseAdl(`NEVR guess\n${"WHEN a THEN ".repeat(LIMITS.nesting + 2)}b`)).toMatchObject({
    statements: [],
    misspellings: [],
    overflow: { limit: "nesting" },
  });
});
