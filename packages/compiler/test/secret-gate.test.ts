import fc from "fast-check";
import { gzipSync, zipSync } from "fflate";
import { createTar } from "nanotar";
import { expect, test } from "vitest";
import { TOKEN } from "../../../test/support/samples.ts";
import { SecretGate } from "../src/build/secret-gate.ts";

function leaksIn(paths: string[], bytes: Uint8Array, entries?) {
  const gate = new SecretGate([]);
  for (const path of paths) gate.search(path, bytes, entries);
  return gate.problems([]).map(({ message }) => message);
}

const leaks = (bytes: Uint8Array, path = "skills/a/file") => leaksIn([path], bytes);

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text) => Buffer.from(text, "utf16le").swap16(),
  (text) => Buffer.from(JSON.stringify({ text })),
  (text) => Buffer.concat([Buffer.from([0xff, 0, 0xe2]), Buffer.from(text), Buffer.from([0, 0x41])]),
];
const WRAPPERS = [
  (bytes) => gzipSync(bytes),
  (bytes) => Buffer.concat([gzipSync(bytes.subarray(0, 20)), gzipSync(bytes.subarray(20))]),
  (bytes) => zipSync({ "a.txt": Buffer.from("hello"), "in/b": bytes }),
  (bytes) => zipSync({ b: [bytes, { level: 0 }] }),
  (bytes) => createTar([{ name: "in/" }, { name: "in/c", data: bytes }]),
];

test("a token is found once, however it is encoded and packed, and other text passes", () => {
  const property = fc.property(
    fc.constantFrom("Log in:\n", "令牌", "é\t", '"', ""),
    fc.constantFrom(...ENCODINGS),
    fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 4 }),
    (before, encode, wrappers) => {
      const packed = (word: string) => wrappers.reduce((bytes, wrap) => wrap(bytes), encode(`${before}${word}\nBye`));
      expect(leaks(packed(TOKEN))).toEqual([expect.stringContaining("a GitHub token")]);
      expect(leaks(packed("the token of your own account"))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test("the message names the entry, and hides a token in a name", () => {
  expect(leaks(zipSync({ "in/b": Buffer.from(TOKEN) }), "kit.zip")[0]).toMatch(/^in\/b:1 in kit.zip would hold/);
  expect(leaks(Buffer.from(""), `a/${TOKEN}.txt`)).toEqual([expect.not.stringContaining(TOKEN)]);
});

test.each([
  ["packed with xz", Buffer.from("\xfd7zXZ\0....", "latin1")],
  ["damaged", zipSync({ a: Buffer.alloc(1000) }).subarray(0, 40)],
  ["nest more than", Array.from({ length: 9 }).reduce((bytes) => gzipSync(bytes), Buffer.from("a"))],
  ["unpacks to more than", Buffer.concat(Array(33).fill(gzipSync(Buffer.alloc(8 << 20))))],
])(
  "what cannot be searched is refused: %s",
  (reason, bytes) => {
    expect(leaks(bytes)).toEqual([expect.stringContaining(reason)]);
  },
  30_000,
);

test("the entries of an archive that the build packed are searched, with their names and what they hold", () => {
  const leaksAmong = (...entries) => {
    const bytes = zipSync(Object.fromEntries(entries.map(({ path, bytes }) => [path, bytes])));
    return leaksIn(["a.zip", "b.zip"], bytes, entries);
  };
  const clean = { path: "SKILL.md", bytes: Buffer.from("hello") };
  expect(leaksAmong(clean)).toEqual([]);
  expect(leaksAmong(clean, { path: "kit.zip", bytes: zipSync({ b: Buffer.from(TOKEN) }) })).toEqual([
    expect.stringMatching(/^b:1 in kit.zip in a.zip would hold/),
  ]);
  expect(leaksAmong({ path: `${TOKEN}/empty`, bytes: Buffer.from("") })).toEqual([
    expect.stringContaining("a GitHub token"),
  ]);
});
