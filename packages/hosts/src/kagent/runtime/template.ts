import { closeTo, listOf, quote } from "@adl/model";
import {
  hasHole,
  scanTemplate,
  stringLiteral,
  tokensOf,
  type Action,
  type Span,
  type TemplateProblem,
} from "@adl/parser";

const WORDS = new Set(
  `include and or not len index slice print printf println eq ne lt le gt ge call html js urlquery
   if else range with end define template block break continue true false nil`.split(/\s+/),
);

export interface KagentTemplate {
  readonly actions: readonly Action[];
  /** What makes the controller refuse the template. */
  readonly problems: readonly (TemplateProblem & { readonly help?: string })[];
  /** Each `include` of a literal `id/key`. */
  readonly includes: readonly (Span & { readonly path: string })[];
}

/** Checks a prompt as the Go template that kagent makes of it, without evaluating it. */
export function readKagentTemplate(text: string, variables: readonly string[]): KagentTemplate {
  const { actions, problem } = scanTemplate(text);
  const problems: KagentTemplate["problems"][number][] = problem ? [problem] : [];
  const includes: KagentTemplate["includes"][number][] = [];
  /** For each open block, whether it has moved the dot away from the agent. */
  const blocks: boolean[] = [];
  const declared = new Set(["$"]);
  for (const action of actions) {
    const tokens = hasHole(action.code) ? [] : tokensOf(action);
    for (const token of tokens.slice(0, Math.max(0, tokens.indexOf(":=")))) declared.add(token);
    if (action.kind === "else" || action.kind === "end") blocks.pop();
    const found =
      action.code === ""
        ? { message: "this action is empty" }
        : findProblem(tokens, variables, declared, blocks.includes(true));
    if (action.kind === "open" || action.kind === "else")
      blocks.push(/^(?:else +)?(?:range|with|define|block)\b/.test(action.code));
    if (found) problems.push({ start: action.start, end: action.end, ...found });
    else {
      for (const [at, token] of tokens.entries()) {
        const path = token === "include" ? stringLiteral(tokens[at + 1] ?? "") : undefined;
        if (path !== undefined) includes.push({ start: action.start, end: action.end, path });
      }
    }
  }
  return { actions, problems, includes };
}

const LITERAL_BRACES = 'for literal braces write {{"{{"}}';

function findProblem(
  tokens: readonly string[],
  variables: readonly string[],
  declared: ReadonlySet<string>,
  dotHasMoved: boolean,
): { message: string; help: string } | undefined {
  for (const [at, token] of tokens.entries()) {
    const [head = "", field, subfield] = token.split(".");
    if (/^[A-Za-z_]/.test(token) && !WORDS.has(head)) {
      return {
        message: `kagent's templates have no function ${quote(head)}`,
        help: `they have include and Go's own functions; ${LITERAL_BRACES}`,
      };
    }
    if (head.startsWith("$") && !declared.has(head))
      return { message: `the variable ${quote(head)} is not defined`, help: LITERAL_BRACES };
    const isOfAgent = field !== undefined && /^\D/.test(field) && (head === "$" || (head === "" && !dotHasMoved));
    if (isOfAgent && (subfield !== undefined || !variables.includes(field))) {
      const meant = closeTo(field, variables);
      const help =
        meant && meant !== field ? `did you mean .${meant}?` : `it has ${listOf(variables.map((name) => `.${name}`))}`;
      return { message: `kagent has no variable ${quote(token)}`, help };
    }
    if (token === "include" && argumentCount(tokens, at) !== 1) {
      return { message: "kagent's include takes one argument, unlike Helm's", help: 'write {{include "source/key"}}' };
    }
  }
  return undefined;
}

function argumentCount(tokens: readonly string[], at: number): number {
  let count = tokens[at - 1] === "|" ? 1 : 0;
  for (let next = at + 1, depth = 0; next < tokens.length; next++) {
    const token = tokens[next];
    if (depth === 0 && (token === ")" || token === "|")) break;
    if (depth === 0) count++;
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
  }
  return count;
}
