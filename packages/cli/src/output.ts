import { fstatSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import { redactSecrets } from "@adl/secrets";
import { errorCode } from "@adl/workspace";

export const EXIT = { clean: 0, findings: 1, cannotRun: 2 } as const;

const STDOUT = 1;
const STDERR = 2;
const pause = new Int32Array(new SharedArrayBuffer(4));

/** `isatty` loads Node's network code, which a pipe or a file is spared. */
function isTerminal(descriptor: number): boolean {
  return fstatSync(descriptor).isCharacterDevice() && isatty(descriptor);
}

/** Writes all of the text before it returns, however slow the reader. A reader that has gone is not an error. */
function writeAll(descriptor: number, text: string | Uint8Array): void {
  if (process.platform === "win32" && isTerminal(descriptor)) {
    (descriptor === STDOUT ? process.stdout : process.stderr).write(text);
    return;
  }
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const code = errorCode(error);
      if (code === "EPIPE" || code === "EOF" || code === "ECONNRESET") return;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(pause, 0, 0, 1);
    }
  }
}

export function print(text: string | Uint8Array): void {
  writeAll(STDOUT, text);
}

const BATCH_LENGTH = 64 * 1024;

/** Prints a long text as it is made, so that it is never in memory whole. */
export function printPieces(pieces: Iterable<string>): void {
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    print(batch);
    batch = "";
  }
  print(batch);
}

/** For what is not the command's result: notes, progress and errors. */
export function printAside(text: string): void {
  writeAll(STDERR, text);
}

export function printError(message: string): void {
  printAside(`error: ${redactSecrets(message).split("\n").map(escapeControls).join("\n")}\n`);
}

// eslint-disable-next-line no-control-regex -- these are exactly the characters to find
const CONTROLS = /[\u0000-\u0008\u000a-\u001f\u007f-\u009f\u200b\u2028-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/**
 * Shows control and hidden characters by their codes, so that a user's text cannot drive the terminal. So too the
 * bracket of `##[`, which starts a command anywhere in the log of GitHub Actions or Azure Pipelines.
 */
export function escapeControls(text: string): string {
  const code = (character: string): string => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`;
  return text.replace(CONTROLS, code).replace(/(?<=##(?:vso)?)\[/g, code);
}

/** A user's text as part of one line of output. */
export function shownText(text: string): string {
  return escapeControls(redactSecrets(text));
}

/** JSON in which the same characters are escapes. It parses to the same value as `JSON.stringify`'s. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(CONTROLS, (character) =>
    character === "\n"
      ? character
      : character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

export function usesColour(stream: "stdout" | "stderr" = "stdout"): boolean {
  return !process.env.NO_COLOR && process.env.TERM !== "dumb" && isTerminal(stream === "stdout" ? STDOUT : STDERR);
}

const PROGRESS_DELAY_MS = 400;
const PROGRESS_INTERVAL_MS = 100;

/** A counter on the terminal, once the work has taken long enough to wonder about. Nothing if there is no terminal. */
export function progressMeter(verb: string, unit = "files"): ((done: number, total: number) => void) | undefined {
  if (!isTerminal(STDERR)) return undefined;
  let due = Date.now() + PROGRESS_DELAY_MS;
  let isShown = false;
  return (done, total) => {
    if (done === total && isShown) printAside("\r\x1b[K");
    if (done === total) isShown = false;
    else if (Date.now() >= due) {
      due = Date.now() + PROGRESS_INTERVAL_MS;
      isShown = true;
      printAside(`\r${verb} ${done} of ${total} ${unit}\x1b[K`);
    }
  };
}
