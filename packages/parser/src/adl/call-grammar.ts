import { createToken, EmbeddedActionsParser, Lexer, type IToken, type TokenType } from "chevrotain";
import { hasHole } from "../text/hole.ts";
import { skipBlanks, sliceOf, trimBlanks, type Span } from "../text/span.ts";
import type { Argument, Call, Value, ValueType } from "./ast.ts";

// Parses what stands between the parentheses of a call, and the value of a constant.

const type = (name: string): TokenType => createToken({ name, pattern: Lexer.NA });

export const CallTokens = {
  Name: type("Name"),
  Comma: type("Comma"),
  Left: type("Left"),
  Right: type("Right"),
  Quoted: type("Quoted"),
  Bare: type("Bare"),
} as const;

interface CallToken extends IToken, Span {}

/** An apostrophe inside a word opens no string. */
export const CALL_STRING = String.raw`"(?:[^"\\]|\\[^])*"|(?<!\w)'(?:[^'\\]|\\[^])*'`;
const LEXEME = new RegExp(
  String.raw`(?<=(?:^|,)\s*)([A-Za-z_][\w.-]*)\??[ \t]*(?:=(?![=~])|:(?=\s))|(${CALL_STRING})|[^\s,()[\]{}"']+|\S`,
  "g",
);

function scan(source: string, span: Span): CallToken[] {
  let depth = 0;
  return Array.from(sliceOf(source, span).matchAll(LEXEME), ({ 0: written, 1: name, 2: quoted, index }) => {
    let tokenType = written === "," ? CallTokens.Comma : CallTokens.Bare;
    if (name !== undefined && depth === 0) tokenType = CallTokens.Name;
    else if (quoted !== undefined) tokenType = CallTokens.Quoted;
    else if ("([{".includes(written) && depth++ < DEEPEST_VALUE) tokenType = CallTokens.Left;
    else if (")]}".includes(written) && --depth < DEEPEST_VALUE) tokenType = CallTokens.Right;
    const start = span.start + index;
    return {
      tokenType,
      tokenTypeIdx: tokenType.tokenTypeIdx ?? 0,
      image: name ?? written,
      startOffset: start,
      start,
      end: start + written.length,
    };
  });
}

export const DEEPEST_VALUE = 16;
const NO_VALUES: readonly Value[] = [];

/** A string, a run of other characters, or brackets with the values in them. */
interface ValuePart extends Span {
  readonly isQuoted?: boolean;
  readonly items?: readonly Value[];
}

type Element = Argument | Value | undefined;

/** The grammar of calls in grammar/rule.ebnf. */
export class CallGrammar extends EmbeddedActionsParser {
  source = "";

  constructor(options: { readonly validate: boolean }) {
    super(Object.values(CallTokens), { maxLookahead: 1, skipValidations: !options.validate });
    this.performSelfAnalysis();
  }

  readonly elements = this.RULE("elements", (): Element[] => {
    const elements = [this.SUBRULE(this.element)];
    this.MANY(() => {
      this.CONSUME(CallTokens.Comma);
      elements.push(this.SUBRULE2(this.element));
    });
    return elements;
  });

  private readonly element = this.RULE("element", (): Element => {
    const name = this.OPTION(() => this.CONSUME(CallTokens.Name) as CallToken);
    const parts: ValuePart[] = [];
    this.MANY(() => parts.push(this.SUBRULE(this.part)));
    return this.ACTION(() => {
      if (!name) return parts.length > 0 ? valueOf(this.source, parts) : undefined;
      const at = skipBlanks(this.source, name.end, this.source.length);
      const value = valueOf(this.source, parts.length > 0 ? parts : [{ start: at, end: at }]);
      return { name: name.image, start: name.start, end: value.end, value };
    });
  });

  private readonly part = this.RULE("part", (): ValuePart => this.OR(this.parts));

  private readonly parts: { readonly ALT: () => ValuePart }[] = [
    { ALT: () => ({ ...(this.CONSUME(CallTokens.Quoted) as CallToken), isQuoted: true }) },
    { ALT: () => this.CONSUME(CallTokens.Bare) as CallToken },
    {
      ALT: () => {
        const { start } = this.CONSUME(CallTokens.Left) as CallToken;
        const elements = this.SUBRULE(this.elements);
        const { end } = this.CONSUME(CallTokens.Right) as CallToken;
        return this.ACTION(() => ({ start, end, items: elements.filter(isValue) }));
      },
    },
  ];
}

function isValue(element: Element): element is Value {
  return element !== undefined && "type" in element;
}

function valueOf(source: string, parts: readonly ValuePart[]): Value {
  const [start, end] = [parts[0]?.start ?? 0, parts.at(-1)?.end ?? 0];
  const only = parts.length === 1 ? parts[0] : undefined;
  if (only?.isQuoted) {
    const text = source.slice(start + 1, end - 1);
    return { type: isStandIn(text) ? "hole" : "string", start, end, text, items: NO_VALUES };
  }
  const text = source.slice(start, end);
  const valueType = only?.items ? bracketedType(text) : bareType(text);
  return { type: valueType, start, end, text, items: valueType === "array" ? (only?.items ?? NO_VALUES) : NO_VALUES };
}

let callGrammar: CallGrammar | undefined;

/** Nothing if the brackets do not pair up. */
function parseElements(source: string, span: Span): Element[] | undefined {
  const grammar = (callGrammar ??= new CallGrammar({ validate: false }));
  grammar.source = source;
  grammar.input = scan(source, span);
  const elements = grammar.elements();
  return grammar.errors.length === 0 ? elements : undefined;
}

export function parseArguments(source: string, span: Span): Pick<Call, "arguments" | "partial"> {
  const elements = parseElements(source, span);
  return {
    arguments: elements?.filter((element) => element !== undefined && "name" in element) ?? [],
    partial: elements?.some(isValue) ?? true,
  };
}

export function parseValue(source: string, start: number, limit: number): Value {
  const span = { start, end: trimBlanks(source, start, limit) };
  const elements = span.end - start <= LONGEST_CALL ? parseElements(source, span) : undefined;
  return elements?.length === 1 && isValue(elements[0]) ? elements[0] : valueOf(source, [span]);
}

export const LONGEST_CALL = 4000;

function isStandIn(content: string): boolean {
  return /<[^<>]+>|\$\{|\{\{|^(?:\.\.\.|…|[A-Z]|\$\w+|\{\w+\})$/.test(content) || hasHole(content);
}

function bracketedType(written: string): ValueType {
  if (/^(?:\(|.\s*(?:\.\.\.|…)\s*.$|\{+[\w. ]+\}+$)/.test(written)) return "hole";
  return written.startsWith("[") ? "array" : "object";
}

function bareType(written: string): ValueType {
  if (/^[-+]?\d+$/.test(written)) return "integer";
  if (/^[-+]?\d*\.\d+$/.test(written)) return "number";
  if (/^(?:true|false|True|False)$/.test(written)) return "boolean";
  if (/^(?:null|None)$/.test(written)) return "null";
  return /^[A-Za-z_][\w-]+$/.test(written) ? "word" : "hole";
}
