// Which parts of a text are quoted or code, where a name is only letters.

import { countLeading, textsOf, walk, type Call, type Span, type SpanSet, type Tree, type Value } from "@adl/parser";

/** `call` is the name of a call, and `argument` an unquoted value in one. `quoted` is a string or code that holds only the word. */
export type WordSetting = "prose" | "call" | "argument" | "quoted" | "literal";

export class WordSettings {
  private readonly literals: Span[] = [];
  private readonly exact = new Map<number, WordSetting>();

  /** With `asked`, it can tell only of those words, and parses the arguments of no other calls. */
  constructor(tree: Tree, asked?: SpanSet) {
    const spans: Span[] = [];
    walk(tree.statements, (node) => {
      if (asked?.touches(node) === false) return;
      if (node.kind === "fence") spans.push(node);
      for (const inline of textsOf(node).flatMap(({ inlines }) => inlines)) {
        if (inline.kind === "string" || inline.kind === "code") spans.push(inline);
        else if (inline.kind === "call") this.addCall(inline, spans);
      }
    });
    // The runner fills nothing into a quoted term, and a gate has no inlines.
    if (tree.dialect === "scenario")
      for (const { 0: term, index } of tree.text.matchAll(/"[^"\n]*"/g))
        spans.push({ start: index, end: index + term.length });
    for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end))
      if (span.start >= (this.literals.at(-1)?.end ?? 0)) this.literals.push(span);
  }

  of({ start, end }: Span): WordSetting {
    const around = this.literals[countLeading(this.literals, (span) => span.start <= start) - 1];
    const isQuoted = around?.start === start - 1 && around.end === end + 1;
    return this.exact.get(start) ?? (!around || around.end <= start ? "prose" : isQuoted ? "quoted" : "literal");
  }

  private addCall(call: Call, literals: Span[]): void {
    this.exact.set(call.start, "call");
    const addValue = (value: Value): void => {
      if (value.type === "word") this.exact.set(value.start, "argument");
      else if (value.text.length < value.end - value.start) literals.push(value);
      value.items.forEach(addValue);
    };
    for (const { start, value } of call.arguments) {
      this.exact.set(start, "literal");
      addValue(value);
    }
  }
}
