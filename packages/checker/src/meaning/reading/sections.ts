// The Markdown headings of a text. They open no scope, but two of them may be about two occasions.

import { lastAtOrBefore, lineEndAt, matchesAt, spansOf, type Tree } from "@adl/parser";
import type { Section } from "../form.ts";
import { kindOfHeading } from "./remarks.ts";

/** `**For children**`, on a line of its own. */
const BOLD_HEADING =
  /(?<=^[ \t]*)\*\*(?:For|In|On|At|During|When|If|Before|After|While) [^*\n.!,]{1,60}\*\*:?[ \t\r]*$/gm;

/** One `#` starts a comment too. A heading is short, and has blank lines around it. */
const TITLE = /(?<=^|\n[ \t\r]*\n)# (?:\d+[.)] )?[A-Z][^\n.:]{0,40}\n[ \t\r]*\n/y;

const OF_EXAMPLES =
  /\b(?:not|don['’]?ts?|never|avoid|forbidden|prohibited|mistakes?|pitfalls?|anti\W?patterns?|bad|wrong|red flags|examples?|samples?|out of scope)\b/i;

export class Sections {
  private readonly starts: readonly number[];
  private readonly all: Section[] = [];

  constructor({ text, comments }: Tree) {
    const marked = comments.filter(({ start }) => text.startsWith("##", start));
    const titles = comments.filter(({ start }) => matchesAt(TITLE, text, start));
    const bold = text.includes("**") ? spansOf(BOLD_HEADING, text) : [];
    this.starts = [...marked, ...bold, ...(titles.length > 1 ? titles : [])]
      .map(({ start }) => start)
      .sort((a, b) => a - b);
    for (const start of this.starts) {
      const line = text.slice(start, lineEndAt(text, start));
      const level = /^#+/.exec(line)?.[0].length ?? Infinity;
      let parent = this.all.at(-1);
      while (parent && parent.level >= level) parent = parent.parent;
      this.all.push({ start, level, parent, kind: kindOfHeading(line), hasExamples: OF_EXAMPLES.test(line) });
    }
  }

  /** That of the last heading before an offset. */
  at(offset: number): Section | undefined {
    return this.all[lastAtOrBefore(this.starts, offset)];
  }
}

function sectionsAround(section: Section | undefined): Section[] {
  return section ? [section, ...sectionsAround(section.parent)] : [];
}

/** The headings over the first that are not over the second too. */
export function ownHeadingsOf(section: Section | undefined, other: Section | undefined): Section[] {
  const shared = sectionsAround(other);
  return sectionsAround(section).filter((each) => !shared.includes(each));
}

/** Whether neither lies within the other. */
export function areSiblings(a: Section | undefined, b: Section | undefined): boolean {
  return ownHeadingsOf(a, b).length > 0 && ownHeadingsOf(b, a).length > 0;
}

export function hasOwnOccasion(section: Section | undefined, other: Section | undefined): boolean {
  return ownHeadingsOf(section, other).some(({ kind }) => kind === "occasion");
}

export function showsExamples(section: Section | undefined): boolean {
  return sectionsAround(section).some(({ hasExamples }) => hasExamples);
}
