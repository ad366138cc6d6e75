import { join } from "node:path";
import { casesInFolder } from "../../packages/checker/test/case-files.ts";
import { fuzz, seedsWith } from "./fuzzer.ts";

const SLOW_MS = 2000;
const [runs = 1_000_000, seed = 1] = process.argv.slice(2).map(Number);
const cases = casesInFolder(join(process.cwd(), "packages/checker/test/cases")).map(({ files }) => files);
const failures = fuzz(seedsWith(cases.map(withoutMarks)), runs, seed, SLOW_MS);

function withoutMarks(files: Record<string, string>) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/ +<<< .+$/gm, "")]));
}

for (const { name, text, problem } of failures) console.log(`${problem}\n  in ${name}: ${JSON.stringify(text)}\n`);
console.log(`${runs} inputs from seed ${seed}: ${failures.length} problems`);
process.exitCode = failures.length > 0 ? 1 : 0;
