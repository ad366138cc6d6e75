// Asks a model which skills it selects for each question, and scores its answers.

import {
  confusionsIn,
  meetsExpectation,
  scoreOf,
  uncoveredSkills,
  type Confusion,
  type Run,
  type Score,
} from "@adl/compiler";
import type { Selector } from "@adl/model";
import pLimit from "p-limit";
import { UsageError } from "../files/errors.ts";
import { SourceMap } from "../files/source-map.ts";
import { ChatClient, requireRanges, type ModelOptions } from "../model-server/chat-client.ts";
import type { Workspace } from "../projects/workspace.ts";
import { loadCrews, type Blocked, type InputOptions } from "./inputs.ts";
import { suitesOf, type Case } from "./suites.ts";

export interface SelectionRequest extends InputOptions, ModelOptions {
  /** How often to ask each question. */
  readonly runs?: number | undefined;
  /** How many requests may wait for an answer at once. */
  readonly concurrency?: number | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

export interface QuestionResult extends Score {
  readonly ask: string;
  readonly file: string;
  readonly line: number;
}

export interface CrewResult {
  /** Empty for skills of no crew. */
  readonly crew: string;
  readonly host: string;
  /** How the request differs from the host's own, if it does. */
  readonly approximation?: string | undefined;
  readonly questions: readonly QuestionResult[];
  readonly confusions: readonly Confusion[];
  readonly uncovered: readonly string[];
}

export interface SelectionReport {
  readonly model: string;
  readonly runs: number;
  readonly crews: readonly CrewResult[];
  readonly summary: {
    readonly questions: number;
    readonly passed: number;
    readonly failed: number;
    readonly errors: number;
  };
}

export async function testSelection(
  workspace: Workspace,
  paths: readonly string[],
  request: SelectionRequest,
): Promise<{ readonly report: SelectionReport; readonly notes: readonly string[] } | Blocked> {
  requireRanges(request);
  const { model, runs = 1, concurrency = 4, onProgress } = request;
  const client = new ChatClient(request);
  const loaded = await loadCrews(workspace, paths, request);
  const found = suitesOf(loaded, request);
  if ("errors" in found) return found;
  const { suites } = found;
  if (suites.length === 0)
    throw new UsageError("there are no questions: give a skill examples, or write a *.selection.yaml");

  const limit = pLimit(concurrency);
  const sourceMap = new SourceMap(loaded.cwd);
  const total = runs * suites.reduce((sum, { cases }) => sum + cases.length, 0);
  let done = 0;
  const runOnce = async (selector: Selector, { ask, expected }: Case): Promise<Run> => {
    const reply = await client.ask(selector.request(ask));
    onProgress?.(++done, total);
    if ("error" in reply) return reply;
    // Masking comes after reading: a dummy key, such as "ollama", may be a part of a skill's name.
    const choice = selector.read(reply.answer);
    const answer = client.masked(reply.answer);
    if ("error" in choice) return { ...choice, answer };
    const remark = choice.remark && client.masked(choice.remark);
    return { passed: meetsExpectation(choice, expected), ...choice, remark, answer };
  };
  const resultOf = async (selector: Selector, asked: Case): Promise<QuestionResult> => {
    const answers = await Promise.all(Array.from({ length: runs }, () => limit(runOnce, selector, asked)));
    const shown = sourceMap.show(asked.at.file);
    return {
      ask: asked.ask,
      file: shown.name,
      line: shown.rangeOf(asked.at).line,
      ...scoreOf(asked.expected, answers),
    };
  };
  const crews = await Promise.all(
    suites.map(async ({ crew, host, selector, cases }): Promise<CrewResult> => {
      const questions = await Promise.all(cases.map((asked) => resultOf(selector, asked)));
      const { approximation, skills } = selector;
      return {
        crew: crew.name,
        host,
        approximation,
        questions,
        confusions: confusionsIn(questions),
        uncovered: uncoveredSkills(skills, questions),
      };
    }),
  );
  const all = crews.flatMap(({ questions }) => questions);
  const count = (wanted: Score["status"]): number => all.filter(({ status }) => status === wanted).length;
  const summary = { questions: all.length, passed: count("passed"), failed: count("failed"), errors: count("error") };
  return {
    report: { model, runs, crews, summary },
    notes: [...loaded.notes, ...client.notes, ...suites.flatMap(({ selector }) => selector.notes ?? [])],
  };
}
