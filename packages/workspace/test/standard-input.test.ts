import { expect, test } from "vitest";
import { checkPaths } from "../src/operations/check.ts";
import { statsOfPaths } from "../src/operations/stats.ts";
import { workspaceWith } from "./in-memory.ts";

const fed = (text: string) => workspaceWith({}).with({ standardInput: () => new TextEncoder().encode(text) });

test.each([
  ["", "is empty"],
  ["\uFEFF\r\n", "is empty"],
  ["---\n# Source: ops/templates/none.yaml\n", "holds no manifests"],
  ["Error: path ./ops not found\n", "holds no manifests"],
])("%j is refused", async (text, says) => {
  expect(() => checkPaths(fed(text), ["-"])).toThrow(`standard input ${says}`);
  await expect(statsOfPaths(fed(text), ["-"], {})).rejects.toThrow(`standard input ${says}`);
});

test("other people's manifests pass", () =>
  expect(checkPaths(fed("apiVersion: v1\nkind: Service\n"), ["-"]).diagnostics).toEqual([]));
