import { join } from "node:path";
import { casesInFolder, withoutMarks } from "../../packages/checker/test/case-files.ts";
import { fuzz, seedsWith } from "./fuzzer.ts";

const SLOW_MS = 2000;
const [runs = 1_000_000, seed = 1] = process.argv.slice(2).map(Number);
const cases = casesInFolder(join(process.cwd(), "packages/checker/test/cases")).map(
  ({ files }) => withoutMarks(files).files,
);
const failures = fuzz(seedsWith(cases), runs, seed, SLOW_MS);

for (const { name, text, problem } of failures) console.log(`${problem}\n  in ${name}: ${JSON.stringify(text)}\n`);
console.log(`${runs} inputs from seed ${seed}: ${failures.length} problems`);
process.exitCode = failures.length > 0 ? 1 : 0;
