/** Counts quotes and parentheses as the fitness runner does: no escapes, and parentheses only outside quotes. */
export class Balance {
  inQuote = false;
  depth = 0;

  get isOpen(): boolean {
    return this.inQuote || this.depth > 0;
  }

  add(text: string, start: number, end: number): this {
    for (let at = start; at < end; at++) {
      const character = text[at];
      if (character === '"') this.inQuote = !this.inQuote;
      else if (!this.inQuote && character === "(") this.depth++;
      else if (!this.inQuote && character === ")") this.depth--;
    }
    return this;
  }
}
