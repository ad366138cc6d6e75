// What a prompt tells its agent about the tools that it has. The grammar finds each clause that is stated outright, and
// the patterns here say which of those are claims.

import type { ProjectView, PromptText } from "@adl/model";
import {
  hasHole,
  parseSentences,
  sliceOf,
  Words,
  type ClauseSyntax,
  type Sentence,
  type Span,
  type Statement,
} from "@adl/parser";
import type { RuleSet } from "../meaning/compare/rule-set.ts";
import { rulesOf } from "../meaning/prompts/stored-rules.ts";

export interface ToolClaim extends Span {
  /** `has` names some tools, and `only` names all of them. */
  readonly kind: "none" | "only" | "has" | "read-only";
  readonly text: PromptText;
  /** A name may end in `*`. */
  readonly tools: readonly string[];
}

const YOU = "(?:you|(?:this|the) (?:agent|crew|assistant))";
const NO_TOOLS =
  "(?:access to )?(?:any )?tool(?= (?:available|enable|offer|to (?:you|call|use)|in this (?:crew|role|discussion))$|$)";

/** Over the base forms of a clause's words, from its start. The words of a phrase are joined by `_`. */
const CLAIMS: Readonly<Record<ToolClaim["kind"], readonly string[]>> = {
  only: [
    String.raw`(?:your|its) (?:only|sole|one) (?:\S+ )?tool(?: be|$)`,
    "the only tool (?:(?:that )?you (?:have|get|(?:can|may) (?:call|use))|available(?: to you)?) be",
    "your tool be (?:only|exactly|limit to|restrict to)",
    String.raw`${YOU} (?:have (?:access to )?(?:only|exactly_\S+ tool)|only have)`,
  ],
  none: [
    `(?:${YOU} (?:have|get|possess|be give|work with)|there be) (?:no|zero) ${NO_TOOLS}`,
    `${YOU} (?:do not have|(?:can not|be not able_to|be unable to) (?:call|use|invoke|run)) ${NO_TOOLS}`,
    String.raw`you be an? (?:\S+ ){1,3}(?:with no|without) ${NO_TOOLS}`,
    "no tool be (?:available|enable|offer)$",
  ],
  has: ["your tool(?: be| include|$)", String.raw`you have (?:access to|(?:the|these) tool|the(?= \S+_\S+ tool))`],
  "read-only": [
    String.raw`(?:${YOU}|this skill|(?:all(?:_of)? )?your (?:access|role|tool)) be (?:entirely |an? )?read ?only(?! (?:on|in|for)\b)`,
    String.raw`${YOU} (?:have|(?:operate|work|run) in) (?:only )?read ?only (?:access|mode|permission|tool)(?! (?:to|on|for)\b)`,
    `${YOU} (?:can |may )?only (?:read|observe)$`,
  ],
};

/** Every claim has one of these, and few prompts do. */
const CLAIM_WORDS = /\btools?\b|\bread[- ]?only|\bonly (?:reads?|observes?|ha[sv])|\bha(?:ve|s) (?:access|only)/i;
const TOOL_NAME = /(?<![\w./-])[a-z][a-z\d]*(?:_[a-z\d]+)*_(?:[a-z\d]+|\*)(?![\w=/-])/g;
const OPEN_LIST = /\$\{|\b(?:such as|e\.g|etc|for example|like|family)\b/;
const LONGEST_CLAIM = 600;

let patterns: (readonly [ToolClaim["kind"], RegExp])[] | undefined;

/** The claims that hold whatever the question is. */
export function claimsIn(project: ProjectView, text: PromptText): readonly ToolClaim[] {
  return project.memo(`text-claims:${text.file.path}:${text.content.fileStart(0)}`, () =>
    CLAIM_WORDS.test(text.content.text) ? claimsAmong(rulesOf(text)).map((claim) => ({ ...claim, text })) : [],
  );
}

type Claim = Omit<ToolClaim, "text">;

function claimsAmong({ outline: { tree } }: RuleSet): Claim[] {
  const visit = (node: Statement): Claim[] => {
    const isStated = node.kind === "prose" || node.kind === "item" || node.kind === "clause";
    const own =
      isStated && CLAIM_WORDS.test(sliceOf(tree.text, node.text))
        ? claimsOf(new Words(tree.text, node.text), node)
        : [];
    return node.kind === "when" || node.kind === "prose" ? own : [...own, ...node.body.flatMap(visit)];
  };
  return tree.statements.flatMap(visit);
}

function claimsOf(words: Words, node: Statement): Claim[] {
  return (parseSentences(words, "statement") ?? []).flatMap((sentence) =>
    sentence.openings.length > 0
      ? []
      : sentence.parts.flatMap((part) =>
          part.kind === "qualifier" ? [] : (claimOf(words, sentence, part, node) ?? []),
        ),
  );
}

function claimOf(
  words: Words,
  sentence: Sentence,
  part: Pick<ClauseSyntax, "from" | "to">,
  node: Statement,
): Claim | undefined {
  patterns ??= Object.entries(CLAIMS).map(([kind, forms]) => [
    kind as ToolClaim["kind"],
    new RegExp(`^(?:${forms.join("|")})(?!\\S)`),
  ]);
  const said = words
    .slice(part)
    .map(({ base }) => base.replaceAll(" ", "_"))
    .join(" ");
  const [found, pattern] = patterns.find(([, candidate]) => candidate.test(said)) ?? [];
  const matched = pattern?.exec(said)?.[0];
  if (found === undefined || matched === undefined) return undefined;
  const span = words.spanOf({ from: part.from, to: part.from + matched.split(" ").length });
  const qualifier = sentence.parts.find(({ from }) => from >= part.to);
  const sense = qualifier?.kind === "qualifier" ? qualifier.sense : undefined;
  // `no tools except a and b` names them all.
  const kind = found === "none" && sense === "unless" ? "only" : found;
  if (sense === "if" || (sense === "unless" && found !== "none")) return undefined;
  if (kind === "none" || kind === "read-only") return { kind, ...span, tools: [] };
  const rest = words.source.slice(span.end, Math.min(span.start + LONGEST_CLAIM, node.end));
  const list = rest.slice(
    0,
    rest.search(/[.;!?](?=\s|$)|\n[ \t]*(?=\r?\n|[A-Z]{4,}\b|#)|\b(?:never|not|no|instead)\b|$/i),
  );
  const tools = list.match(TOOL_NAME);
  return tools && !hasHole(list) && !OPEN_LIST.test(list) ? { kind, ...span, tools } : undefined;
}

export function namesTool({ tools }: ToolClaim, name: string): boolean {
  return tools.some((tool) => (tool.endsWith("*") ? name.startsWith(tool.slice(0, -1)) : tool === name));
}
