// Asks a model behind an OpenAI-compatible API, and takes no answer to a prompt that was cut short.

import { setTimeout as sleep } from "node:timers/promises";
import { countTokens } from "@adl/compiler";
import { type ChatRequest } from "@adl/model";
import { redactSecrets } from "@adl/secrets";
import { asList, asRecord } from "@adl/util";
import { APIConnectionError, APIError, OpenAI } from "openai";
import { errorCode, UsageError } from "../files/errors.ts";
import { proxiedFetch } from "./proxy.ts";

export interface ModelOptions {
  /** The base of the API, such as `http://localhost:11434/v1`. */
  readonly url: string;
  readonly model: string;
  readonly key?: string | undefined;
  /** Seconds to wait for one answer. */
  readonly timeout?: number | undefined;
  readonly retries?: number | undefined;
}

/** An answer is as the model gave it: pass what is shown of it through `masked`. */
export type Reply = { readonly answer: string } | { readonly error: string };

/** Node's fetch waits no longer than this for a server to start its answer. */
const LONGEST_TIMEOUT = 300;
/** These would be the same for every question. */
const HOPELESS_STATUSES = [401, 403, 404, 429];
const PASSING_STATUSES = [408, 409, 429];
/** Servers have many words for a proper end, so those for another are listed. */
const UNFINISHED = /length|max_tokens|filter|safety|error|abort|cancel|insufficient|tool|function/i;
const SMALLEST_CONTEXT = 256;
const PADDING = " and so on".repeat(20);

const RANGES = {
  runs: [1, 1000],
  concurrency: [1, 64],
  timeout: [1, LONGEST_TIMEOUT],
  retries: [0, 10],
  context: [1000, 10_000_000],
} as const;

export function requireRanges(options: { readonly [Name in keyof typeof RANGES]?: number | undefined }): void {
  for (const [name, [least, most]] of Object.entries(RANGES)) {
    const value = options[name as keyof typeof RANGES] ?? least;
    if (!Number.isInteger(value) || value < least || value > most)
      throw new UsageError(`${name} must be a whole number from ${least} to ${most}`);
  }
}

/** The fields that some servers refuse: how a refusal names each, and what is then done. */
const REFUSALS = {
  max_tokens: [/max_tokens/, "is sent as max_completion_tokens"],
  temperature: [/temperature/, "is left out, and the server's own is used"],
  response_format: [/response.format|json.schema|structured.output/i, "is left out"],
  reasoning_effort: [/reasoning.effort/, "is left out"],
  chat_template_kwargs: [/chat_template_kwargs/, "is left out"],
} as const;

type Field = keyof typeof REFUSALS;

export class ChatClient {
  private readonly refused = new Set<Field>();
  private readonly client: OpenAI;
  private readonly seconds: number;
  private readonly retries: number;
  /** Once it is set, nothing more is sent. */
  private failure: string | undefined;
  /** By the number of prompt tokens that the server has reported. */
  private readonly ceilings = new Map<number, Promise<boolean>>();

  constructor(private readonly options: ModelOptions) {
    const { url, key, timeout = LONGEST_TIMEOUT, retries = 2 } = options;
    const base = URL.canParse(url) ? new URL(url) : undefined;
    if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password || base.search)
      throw new UsageError(
        "the URL must be the base of the API, as in http://localhost:11434/v1, with no password or query",
      );
    if (key && !/^[!-~]+$/.test(key))
      throw new UsageError("the key holds a blank or a character that no header can carry");
    this.seconds = timeout;
    this.retries = retries;
    const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
    const send = proxiedFetch();
    this.client = new OpenAI({
      baseURL: url,
      apiKey: "replaced with the headers",
      timeout: timeout * 1000,
      // The client would wait for as long as a server asks it to.
      maxRetries: 0,
      logLevel: "off",
      // The client would add headers from OPENAI_* variables, which are meant for another server.
      fetch: (input, init) =>
        send(input, { ...init, headers, redirect: "manual", signal: AbortSignal.timeout(timeout * 1000) }),
    });
  }

  /** How the requests had to differ from what was asked for. */
  get notes(): string[] {
    return [...this.refused].map((field) => `the server refuses ${field}, so it ${REFUSALS[field][1]}`);
  }

  async ask(request: ChatRequest): Promise<Reply> {
    if (this.failure !== undefined) return { error: this.failure };
    try {
      const completion = await this.complete(request);
      const { choices, usage } = completion;
      const [choice] = choices ?? [];
      const fault = asRecord(choice)?.error ?? asRecord(completion)?.error;
      if (fault)
        return { error: this.masked(`the server answered with an error: ${JSON.stringify(fault)}`).slice(0, 400) };
      if (!choice?.message)
        return { error: (this.failure = `${this.options.url} gives no chat completion; is it the base of the API?`) };
      const read = usage?.prompt_tokens ?? 0;
      if (await this.isCut(request, read))
        return {
          error: `the server cut the prompt at ${read} tokens; give the model a longer context (for Ollama, OLLAMA_CONTEXT_LENGTH)`,
        };
      if (UNFINISHED.test(choice.finish_reason))
        return { error: this.masked(`the answer was cut short (finish_reason ${choice.finish_reason})`) };
      const answer = textOf(choice.message.content);
      return answer.trim() === ""
        ? { error: choice.message.refusal ? "the model refused to answer" : "the answer is empty" }
        : { answer };
    } catch (error) {
      const message = this.masked(this.describe(error)).slice(0, 400);
      const status = error instanceof APIError ? (error.status as number | undefined) : undefined;
      if (status === undefined || HOPELESS_STATUSES.includes(status)) this.failure ??= message;
      return { error: message };
    }
  }

  /** A text of the server's, without the key or any other credential. */
  masked(text: string): string {
    const { key } = this.options;
    return redactSecrets(key ? text.replaceAll(key, "[key]") : text);
  }

  /** Tries again after a fault that may pass, unless the server asks for a longer wait than one answer may take. */
  private async complete(request: ChatRequest): Promise<Partial<OpenAI.ChatCompletion>> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.send(request);
      } catch (error) {
        const { status = 500, headers } = (error instanceof APIError ? error : {}) as {
          status?: number;
          headers?: Headers;
        };
        const wait = askedWait(headers) ?? Math.min(0.5 * 2 ** attempt, 8, this.seconds);
        if (attempt >= this.retries || wait > this.seconds || (status < 500 && !PASSING_STATUSES.includes(status)))
          throw error;
        await sleep(wait * 1000);
      }
    }
  }

  /** Asks again at once without a field that the server's refusal names. */
  private async send(request: ChatRequest): Promise<Partial<OpenAI.ChatCompletion>> {
    const { system, user, temperature, maxTokens, think, schema } = request;
    const { refused } = this;
    const optional = {
      // Ollama knows only the older name.
      [refused.has("max_tokens") ? "max_completion_tokens" : "max_tokens"]: maxTokens,
      temperature: refused.has("temperature") ? undefined : temperature,
      response_format:
        schema && !refused.has("response_format")
          ? ({ type: "json_schema", json_schema: { name: "answer", strict: true, schema } } as const)
          : undefined,
      // Ollama heeds the first, and llama-server and vLLM the second.
      reasoning_effort: think === false && !refused.has("reasoning_effort") ? ("none" as const) : undefined,
      chat_template_kwargs:
        think === false && !refused.has("chat_template_kwargs") ? { enable_thinking: false } : undefined,
    };
    const messages = [
      { role: "system", content: system },
      { role: "user", content: user },
    ] as const;
    try {
      const body = { model: this.options.model, messages: [...messages], ...optional };
      // A server may send no body at all.
      return asRecord(await this.client.chat.completions.create(body)) ?? {};
    } catch (error) {
      const isRefusal = error instanceof APIError && (error.status === 400 || error.status === 422);
      // A prompt that is too long is often refused with advice on max_tokens.
      const said = isRefusal && !/context/i.test(error.message) ? `${error.param ?? ""} ${error.message}` : "";
      const field = (Object.keys(REFUSALS) as Field[]).find(
        (name) => optional[name] !== undefined && REFUSALS[name][0].test(said),
      );
      if (!field) throw error;
      refused.add(field);
      return this.send(request);
    }
  }

  /**
   * Ollama cuts a prompt and answers as usual, and the model's tokenizer is unknown. So a count that is round, as a
   * context is, or too low for the text is put to a test: it is a ceiling if a longer prompt counts no more.
   */
  private async isCut(request: ChatRequest, read: number): Promise<boolean> {
    if (read < SMALLEST_CONTEXT) return false;
    const isRound = [read, read + 1].some((count) => count % 128 === 0 || count % 100 === 0);
    if (!isRound && read > 0.7 * (countTokens(request.system) + countTokens(request.user))) return false;
    const isCeiling =
      this.ceilings.get(read) ??
      this.complete({ ...request, user: request.user + PADDING, maxTokens: 1 }).then(
        ({ usage }) => (usage?.prompt_tokens ?? 0) <= read,
        (error: unknown) => {
          // A server that refuses the longer prompt does not cut.
          if (error instanceof APIError && error.status === 400) return false;
          throw error;
        },
      );
    this.ceilings.set(read, isCeiling);
    return isCeiling;
  }

  private describe(error: unknown): string {
    let cause = error;
    while (cause instanceof Error && cause.cause) cause = cause.cause;
    const reason = cause instanceof Error ? cause.message || (errorCode(cause) ?? cause.name) : String(cause);
    if (/timed? ?out/i.test(reason)) return `no answer came within ${this.seconds} s`;
    if (error instanceof APIError && !(error instanceof APIConnectionError))
      return `the server answered ${error.message}`;
    return `cannot ask ${this.options.url}: ${reason}`;
  }
}

/** Some servers give the content as a list of parts, with the thinking in a part of its own. */
function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  const parts = asList(content).map(asRecord);
  return parts.map((part) => (part?.type === "text" && typeof part.text === "string" ? part.text : "")).join("");
}

/** In seconds. Retry-After holds those, or a date. */
function askedWait(headers: Headers | undefined): number | undefined {
  const [milliseconds = "", written = ""] = ["retry-after-ms", "retry-after"].map((name) => headers?.get(name) ?? "");
  const waits = [
    parseFloat(milliseconds) / 1000,
    written === "" ? NaN : Number(written),
    (Date.parse(written) - Date.now()) / 1000,
  ];
  return waits.find((wait) => wait >= 0);
}
