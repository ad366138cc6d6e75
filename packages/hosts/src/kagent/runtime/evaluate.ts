import { compareText, quote } from "@adl/model";
import { LIMITS, stringLiteral, type Action, tokensOf } from "@adl/parser";
import { byteLength } from "@adl/util";

type Value = string | number | boolean | readonly string[];

export type AgentVariables = Readonly<Record<string, Value | undefined>>;

/** The template cannot be expanded here. Wrong text would be worse than none. */
export class CannotEvaluate extends Error {}

interface Frame {
  /** Nothing while the dot is the agent. */
  readonly dot: Value | undefined;
  readonly variables: Map<string, Value>;
}

function isTrue(value: Value): boolean {
  return typeof value === "object" ? value.length > 0 : Boolean(value);
}

function printed(value: Value): string {
  return typeof value === "object" ? `[${value.join(" ")}]` : String(value);
}

function ordered(test: (order: number) => boolean): (first: Value, second?: Value) => boolean | undefined {
  return (first, second) => {
    if (typeof first === "number" && typeof second === "number") return test(first - second);
    return typeof first === "string" && typeof second === "string" ? test(compareText(first, second)) : undefined;
  };
}

/** Go's printf for the plain verbs. Nothing for flags, widths, or operands that do not fit. */
function formatted(format: Value, ...operands: Value[]): string | undefined {
  if (typeof format !== "string") return undefined;
  const parts = format.split(/(%.?)/s).map((part, at) => {
    if (at % 2 === 0) return part;
    if (part === "%%") return "%";
    const value = operands.shift();
    if (value === undefined) return undefined;
    if (part === "%q") return typeof value === "string" && /^[ -~]*$/.test(value) ? JSON.stringify(value) : undefined;
    const verb = typeof value === "number" ? "%d" : typeof value === "boolean" ? "%t" : "%s";
    return part === "%v" || part === verb ? printed(value) : undefined;
  });
  return parts.includes(undefined) || operands.length > 0 ? undefined : parts.join("");
}

const FUNCTIONS: Readonly<Record<string, (first: Value, ...rest: Value[]) => Value | undefined>> = {
  not: (value) => !isTrue(value),
  and: (...values) => values.find((value) => !isTrue(value)) ?? values.at(-1),
  or: (...values) => values.find(isTrue) ?? values.at(-1),
  eq: (first, ...rest) => rest.includes(first),
  ne: (first, second) => first !== second,
  gt: ordered((order) => order > 0),
  ge: ordered((order) => order >= 0),
  lt: ordered((order) => order < 0),
  le: ordered((order) => order <= 0),
  // Go puts a space between two operands if neither is a string.
  print: (...values) =>
    values
      .map(
        (value, at) =>
          (at > 0 && typeof value !== "string" && typeof values[at - 1] !== "string" ? " " : "") + printed(value),
      )
      .join(""),
  println: (...values) => `${values.map(printed).join(" ")}\n`,
  printf: formatted,
  slice(list, ...bounds) {
    if (typeof list !== "object") return undefined;
    const [from = 0, to = list.length] = bounds;
    const fits = typeof from === "number" && typeof to === "number" && from <= to && to <= list.length;
    return fits ? list.slice(from, to) : undefined;
  },
  len: (value) =>
    typeof value === "object" ? value.length : typeof value === "string" ? byteLength(value) : undefined,
  index: (list, at) => (typeof list === "object" && typeof at === "number" ? list[at] : undefined),
};

const MOST_STEPS = 1_000_000;

/** Evaluates the part of Go's text/template that prompts use: variables, include, if, range, with and simple tests. */
export class Evaluator {
  private output = "";
  private steps = 0;

  constructor(
    private readonly text: string,
    private readonly actions: readonly Action[],
    private readonly agent: AgentVariables,
    private readonly include: (path: string) => string,
  ) {}

  evaluate(): string {
    this.run(-1, this.actions.length, { dot: undefined, variables: new Map() });
    return this.output;
  }

  /** Prints what stands between two actions, given by their numbers. */
  private run(after: number, before: number, frame: Frame): void {
    for (let at = after; ;) {
      if (++this.steps > MOST_STEPS || this.output.length > LIMITS.expandedLength)
        throw new CannotEvaluate("the template expands past the limit");
      const [previous, next] = [this.actions[at], this.actions[at + 1]];
      let between = this.text.slice(previous?.end ?? 0, next?.start);
      if (previous?.trimsAfter) between = between.replace(/^[ \t\r\n]+/, "");
      if (next?.trimsBefore) between = between.replace(/(?<![ \t\r\n])[ \t\r\n]+$/, "");
      this.output += between;
      if (++at === before || !next) return;
      if (next.kind === "open") at = this.block(at, frame);
      else this.simple(next, frame);
    }
  }

  private simple(action: Action, frame: Frame): void {
    const tokens = tokensOf(action);
    if (tokens.length === 0) return;
    if (tokens[1] === ":=") frame.variables.set(tokens[0] ?? "", this.pipeline(tokens.slice(2), frame, action));
    else this.output += printed(this.pipeline(tokens, frame, action));
  }

  /** Runs the first arm that applies, and gives the number of the block's end. */
  private block(opener: number, outer: Frame): number {
    const arms = [opener];
    for (let at = opener + 1, depth = 0; depth >= 0; at++) {
      const kind = this.actions[at]?.kind ?? "end";
      if (depth === 0 && (kind === "else" || kind === "end")) arms.push(at);
      depth += kind === "open" ? 1 : kind === "end" ? -1 : 0;
    }
    arms.slice(0, -1).some((arm, number) => this.arm(arm, arms[number + 1] ?? arm, outer));
    return arms.at(-1) ?? opener;
  }

  private arm(at: number, end: number, outer: Frame): boolean {
    const action = this.actions[at] as Action;
    const [keyword, ...tokens] = tokensOf(action).filter((token, place) => place > 0 || token !== "else");
    const frame = { ...outer, variables: new Map(outer.variables) };
    if (keyword === undefined) {
      this.run(at, end, frame);
      return true;
    }
    const names = tokens.splice(0, tokens.indexOf(":=") + 1).filter((token) => token.startsWith("$"));
    const value = this.pipeline(tokens, frame, action);
    if (keyword !== "if" && keyword !== "with" && (keyword !== "range" || typeof value !== "object"))
      this.refuse(action);
    if (!isTrue(value)) return false;
    for (const [index, item] of (keyword === "range" ? (value as readonly string[]) : [value]).entries()) {
      names.forEach((name, place) => frame.variables.set(name, place < names.length - 1 ? index : item));
      this.run(at, end, { ...frame, dot: keyword === "if" ? outer.dot : item });
    }
    return true;
  }

  /** Takes tokens from the front, up to the end or a closing parenthesis. */
  private pipeline(tokens: string[], frame: Frame, action: Action, depth = 0): Value {
    if (depth > LIMITS.nesting) this.refuse(action);
    let piped: Value[] = [];
    for (let separator: string | undefined = "|"; separator === "|"; separator = tokens.shift()) {
      const name = /^(?!true$|false$)[a-z]/.test(tokens[0] ?? "") ? tokens.shift() : undefined;
      const values: Value[] = [];
      while (tokens.length > 0 && tokens[0] !== "|" && tokens[0] !== ")") {
        const token = tokens.shift() ?? "";
        values.push(
          token === "("
            ? this.pipeline(tokens, frame, action, depth + 1)
            : (this.operand(token, frame) ?? this.refuse(action)),
        );
      }
      const [first = this.refuse(action), ...rest] = [...values, ...piped];
      const result =
        name === undefined
          ? rest.length === 0
            ? first
            : undefined
          : name === "include"
            ? this.include(printed(first))
            : Object.hasOwn(FUNCTIONS, name)
              ? FUNCTIONS[name]?.(first, ...rest)
              : undefined;
      piped = [result ?? this.refuse(action)];
    }
    return piped[0] ?? this.refuse(action);
  }

  private operand(token: string, { dot, variables }: Frame): Value | undefined {
    if (token === ".") return dot;
    if (token === "true" || token === "false") return token === "true";
    if (/^\d+$/.test(token)) return Number(token);
    const field = (dot === undefined ? /^\$?\.(\w+)$/ : /^\$\.(\w+)$/).exec(token)?.[1];
    if (field === undefined) return variables.get(token) ?? stringLiteral(token);
    if (this.agent[field] === undefined)
      throw new CannotEvaluate(`.${field} is not known before the Agent is applied; set it in the manifest`);
    return this.agent[field];
  }

  private refuse({ code }: Action): never {
    throw new CannotEvaluate(`adl cannot evaluate ${quote(`{{${code}}}`)}`);
  }
}
