// How a host has a model choose skills for a question.

import type { Resource, Skill } from "../project/resources.ts";

export interface ChatRequest {
  readonly system: string;
  readonly user: string;
  /** False asks a reasoning model not to think. */
  readonly think?: boolean | undefined;
  readonly temperature?: number | undefined;
  readonly maxTokens?: number | undefined;
  /** The JSON Schema of the answer, for a server that takes one. */
  readonly schema?: Record<string, unknown> | undefined;
}

/** What the host makes of a model's answer. */
export interface Choice {
  /** Those that reach an agent. */
  readonly skills: readonly string[];
  readonly agents: readonly string[];
  /** The model named skills, and none of them exists. */
  readonly namesOnlyUnknown?: boolean | undefined;
  /** What became of the answer, where that is more than the two lists say. */
  readonly remark?: string | undefined;
}

export interface Selector {
  /** Those that the model is offered. */
  readonly skills: readonly Skill[];
  /** What the request is made from. */
  readonly from: readonly Resource[];
  /** How the request differs from the host's own, if it does. */
  readonly approximation?: string;
  readonly notes?: readonly string[];
  request(question: string): ChatRequest;
  /** An answer in which no choice can be read is an error, and no verdict on the skills. */
  read(answer: string): Choice | { readonly error: string };
}
