// Asks a model behind an OpenAI-compatible API, and takes no answer to a prompt that was cut short.

import { countTokens } from "@adl/compiler";
import { redactSecrets, type ChatRequest } from "@adl/model";
import { APIConnectionError, APIError, OpenAI } from "openai";
import { errorCode, UsageError } from "../files/errors.ts";

export interface ModelOptions {
  /** The base of the API, such as `http://localhost:11434/v1`. */
  readonly url: string;
  readonly model: string;
  readonly key?: string | undefined;
  /** Seconds to wait for one answer. */
  readonly timeout?: number | undefined;
  readonly retries?: number | undefined;
}

export type Reply = { readonly answer: string } | { readonly error: string };

/** Node's fetch waits no longer than this for a server to start its answer. */
export const LONGEST_TIMEOUT = 300;
/** These would be the same for every question. */
const HOPELESS_STATUSES = [401, 403, 404, 429];
const SMALLEST_CONTEXT = 256;
const PADDING = " and so on".repeat(20);

export class ChatClient {
  private readonly client: OpenAI;
  private readonly seconds: number;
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
    const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
    this.client = new OpenAI({
      baseURL: url,
      apiKey: "replaced with the headers",
      timeout: timeout * 1000,
      maxRetries: retries,
      logLevel: "off",
      // The client would add headers from OPENAI_* variables, which are meant for another server.
      fetch: (input, init) =>
        fetch(input, { ...init, headers, redirect: "manual", signal: AbortSignal.timeout(timeout * 1000) }),
    });
  }

  async ask(request: ChatRequest): Promise<Reply> {
    if (this.failure !== undefined) return { error: this.failure };
    try {
      const { choices, usage } = await this.complete(request);
      const [choice] = choices ?? [];
      if (!choice?.message)
        return { error: (this.failure = `${this.options.url} gives no chat completion; is it the base of the API?`) };
      const read = usage?.prompt_tokens ?? 0;
      if (await this.isCut(request, read))
        return {
          error: `the server cut the prompt at ${read} tokens; give the model a longer context (for Ollama, OLLAMA_CONTEXT_LENGTH)`,
        };
      if (choice.finish_reason === "length" || choice.finish_reason === "content_filter")
        return { error: `the answer was cut short (finish_reason ${choice.finish_reason})` };
      return { answer: this.withoutKey(choice.message.content ?? "") };
    } catch (error) {
      const message = redactSecrets(this.withoutKey(this.describe(error))).slice(0, 400);
      const status = error instanceof APIError ? (error.status as number | undefined) : undefined;
      if (status === undefined || HOPELESS_STATUSES.includes(status)) this.failure ??= message;
      return { error: message };
    }
  }

  private async complete({
    system,
    user,
    temperature,
    maxTokens,
  }: ChatRequest): Promise<Partial<OpenAI.ChatCompletion>> {
    const completion = (await this.client.chat.completions.create({
      model: this.options.model,
      messages: [
        { role: "system", content: system },
        { role: "user", content: user },
      ],
      ...(temperature !== undefined && { temperature }),
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- Ollama knows only this name
      ...(maxTokens !== undefined && { max_tokens: maxTokens }),
    })) as OpenAI.ChatCompletion | null | undefined;
    return completion ?? {};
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

  private withoutKey(text: string): string {
    return this.options.key ? text.replaceAll(this.options.key, "[key]") : text;
  }
}
