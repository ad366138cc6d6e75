import type { Severity } from "@adl/model";

const CODES = { error: "1;31", warning: "1;33", info: "1;36", gutter: "1;34", strong: "1", good: "1;32" } as const;

export type Style = Severity | "gutter" | "strong" | "good";

export type Paint = (style: Style, text: string) => string;

export function painter(colour: boolean): Paint {
  return colour ? (style, text) => `\x1b[${CODES[style]}m${text}\x1b[0m` : (_, text) => text;
}

/** `1 error`, `2 errors`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function grouped(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}
