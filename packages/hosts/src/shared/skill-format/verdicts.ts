// Turns a quirk into a level and words, by the hosts that a skill is meant for.

import { listOf, type Details, type Severity } from "@adl/model";
import type { Span } from "@adl/parser";
import type { Slip } from "../documents/yaml-slips.ts";
import { LOADERS, SPECIFICATION, type Loader, type Quirk } from "./loaders.ts";

/** A quirk where it stands in a file. */
export interface Oddity extends Span, Pick<Details, "help" | "fix" | "related">, Pick<Slip, "repairs"> {
  readonly quirk: Quirk;
  /** What is so, without its consequence. */
  readonly fact: string;
}

export interface Verdict {
  readonly severity: Severity;
  readonly message: string;
}

const EFFECTS = ["drops", "misreads", "mayDrop"] as const;

export function failsOn({ drops, misreads }: Loader, quirk: Quirk): boolean {
  return drops.includes(quirk) || misreads?.includes(quirk) === true;
}

const COMMON_LOADERS = LOADERS.filter(({ isCommon }) => isCommon);

/** `meant` is empty if the hosts are not known. */
export function severityOf(quirk: Quirk, meant: readonly Loader[]): Severity {
  if (meant.some((loader) => failsOn(loader, quirk))) return "error";
  if (meant.length > 0) return meant.some(({ mayDrop }) => mayDrop?.includes(quirk)) ? "warning" : "info";
  // Front matter that cannot be read is no one host's quirk.
  if (isUnreadable(quirk)) return "error";
  return COMMON_LOADERS.some((loader) => failsOn(loader, quirk)) ? "warning" : "info";
}

export function verdictOn({ quirk, fact }: Oddity, meant: readonly Loader[]): Verdict {
  const severity = severityOf(quirk, meant);
  const says = (loaders: readonly Loader[], rest = ""): Verdict => ({
    severity,
    message: `${fact}, so ${effectOn(loaders, quirk)}${rest}`,
  });
  if (meant.length > 0) {
    const titles = meant.map(({ title }) => title);
    return severity === "info" ? says(LOADERS, `, though not ${listOf(titles, "or")}`) : says(meant);
  }
  if (severity !== "warning") return says(LOADERS);
  const hosts = LOADERS.filter((loader) => loader.name !== undefined && failsOn(loader, quirk));
  return says(hosts.length > 0 ? hosts : [SPECIFICATION]);
}

/** A build writes front matter anew, which mends all other quirks of its form. These leave a field in doubt. */
export function isUnreadable(quirk: Quirk): boolean {
  return ["text-above", "indented-opening", "unclosed", "malformed"].includes(quirk);
}

/** The worst that any of the loaders does, and which of them do it. */
export function effectOn(loaders: readonly Loader[], quirk: Quirk, drop = "drop"): string {
  const verbs = { drops: `will ${drop}`, misreads: "will misread", mayDrop: `may ${drop}` };
  for (const effect of EFFECTS) {
    const struck = loaders.filter((loader) => loader[effect]?.includes(quirk));
    const titles = struck.filter((loader) => loader !== SPECIFICATION || struck.length === 1).map(({ title }) => title);
    if (struck[0] === SPECIFICATION && struck.length === 1) return `${SPECIFICATION.title} refuse the skill`;
    if (titles.length > 0) return `${listOf(titles, "and", 5)} ${verbs[effect]} the skill`;
  }
  return "some loaders drop the skill";
}
