// What a prompt tells its agent about the tools that it has.

import { getOrCompute, type PromptText } from "@adl/model";
import { hasHole, parseAdl, statementsAt, type MappedText, type Span, type Tree } from "@adl/parser";
import { clauseBefore } from "../body/orders.ts";

export interface ToolClaim extends Span {
  /** `has` names some tools, and `only` names all of them. */
  readonly kind: "none" | "only" | "has" | "read-only";
  readonly text: PromptText;
  /** A name may end in `*`. */
  readonly tools: readonly string[];
}

const YOU = "(?:you|this (?:agent|crew|assistant)|the (?:agent|crew))";
const NO_EXCEPTION = String.raw`(?!,?[^\S\n]*\(?(?:for|that|which|of|to(?! (?:you|call|use)\b)|except|other|besides|but|beyond|apart|outside|unless|until|during|in(?! this (?:crew|role|discussion))|from|on|when|if|before)\b)`;
const claim = (...forms: string[]): RegExp =>
  new RegExp(String.raw`\b(?:${forms.join("|").replaceAll(" ", "\\s+")})`, "gi");

/** Each kind, with words that all its forms have: the whole pattern takes long to compile, and few prompts make a claim. */
const CLAIMS: readonly (readonly [kind: ToolClaim["kind"], cue: RegExp, pattern: RegExp])[] = [
  [
    "none",
    /(?:no|zero|without|not|n['’]t|unable)\s+(?:\w+\s+){0,5}tools/i,
    claim(
      ...[
        `${YOU} (?:ha(?:ve|s)|gets?|possess(?:es)?|(?:are|is) given|works? with) (?:no|zero) (?:access to (?:any )?)?tools`,
        `${YOU} (?:do(?:es)? not|do(?:es)?n['’]t) have (?:access to )?(?:any )?tools`,
        `${YOU} (?:cannot|can['’]t|can not|(?:are|is) (?:not able|unable) to) (?:call|use|invoke|run) (?:any )?tools`,
        String.raw`you are an? (?:[\w-]+ ){1,3}(?:with no|without) tools`,
        String.raw`(?:there are no tools available|no tools are (?:available|enabled|offered))`,
      ].map((form) => `${form}\\b${NO_EXCEPTION}`),
    ),
  ],
  [
    "only",
    /(?:only|sole|one)\s+(?:[\w-]+\s+)?tool|your\s+tools\s+are|no\s+(?:other\s+)?tools|only\s+ha[sv]|(?:have|has|to)\s+(?:only|exactly)/i,
    claim(
      String.raw`(?:your|its) (?:only|sole|one) (?:[\w-]+ )?tools?(?: (?:is|are)\b|:)`,
      String.raw`the only tools? (?:(?:that )?you (?:have|get|(?:can|may) (?:call|use))|available(?: to you)?) (?:is|are)\b`,
      String.raw`your tools are (?:only|exactly|limited to|restricted to)\b`,
      String.raw`${YOU} (?:ha(?:ve|s) (?:access to )?(?:only|exactly \w+ tools?|no (?:other )?tools,? (?:except|other than|besides|but|apart from))|only ha(?:ve|s))\b`,
    ),
  ],
  [
    "has",
    /your\s+tools|you\s+have\s+(?:access|the)/i,
    claim(
      String.raw`your tools(?: (?:are|include)\b|:)`,
      String.raw`you have (?:access to|the tools?|these tools)\b`,
      String.raw`you have the(?= \x60?\w+_\w+\x60? tool)`,
    ),
  ],
  [
    "read-only",
    /read(?:-|\s*)only|only\s+(?:read|observe)/i,
    claim(
      String.raw`(?:${YOU}|this skill|your (?:access|role|tools)|all (?:of )?your tools) (?:is|are) (?:strictly |entirely |an? )?read[- ]?only\b(?![^\S\n]+(?:on|in|for|until|unless|except|when|by default)\b)`,
      String.raw`${YOU} (?:ha(?:ve|s)|operates? in|works? in|runs? in) (?:strictly |only )?read[- ]?only (?:access|mode|permissions|tools)\b(?![^\S\n]+(?:to|on|for|until|unless|except|by default)\b)`,
      String.raw`${YOU} (?:can |may )?only (?:reads?|observes?)(?=\s*(?:[.;,]|$|\n|and never))`,
    ),
  ],
];

/** Words before a claim that make it a case, a report or a denial. */
const NOT_ASSERTED =
  /\b(?:when|whenever|if|unless|until|where|while|whether|because|in case|say|says|tell|claim|state|reply|pretend|assume|never|not)\b|["“]/i;
const SENTENCE_END = /[.;!?](?=\s|$)|\n[ \t]*(?=\r?\n|[A-Z]{4,}\b|#)|\b(?:never|not|no|instead)\b|$/i;
const TOOL_NAME = /(?<![\w./-])[a-z][a-z\d]*(?:_[a-z\d]+)*_(?:[a-z\d]+|\*)(?![\w=/-])/g;
const LONGEST_CLAIM = 600;

const claimsByText = new WeakMap<MappedText, readonly ToolClaim[]>();

/** The claims that hold whatever the question is. */
export function claimsIn(text: PromptText): readonly ToolClaim[] {
  return getOrCompute(claimsByText, text.content, () => findClaims(text));
}

function findClaims(text: PromptText): ToolClaim[] {
  const source = text.content.text;
  const claims = new Map<number, ToolClaim>();
  let tree: Tree | undefined;
  for (const [kind, cue, pattern] of CLAIMS) {
    if (!cue.test(source)) continue;
    for (const { 0: words, index: start } of source.matchAll(pattern)) {
      const around = statementsAt((tree ??= parseAdl(source)).statements, start);
      const own = around.at(-1);
      if (
        !own ||
        claims.has(start) ||
        around.some((node) => node.kind === "when" || node.kind === "fence" || (node !== own && node.kind === "prose"))
      )
        continue;
      if (NOT_ASSERTED.test(clauseBefore(source, own.start, start))) continue;
      const rest = source.slice(start + words.length, Math.min(start + LONGEST_CLAIM, own.end));
      const list = rest.slice(0, rest.search(SENTENCE_END));
      const tools = kind === "only" || kind === "has" ? (list.match(TOOL_NAME) ?? []) : undefined;
      if (
        tools?.length === 0 ||
        (tools && (hasHole(list) || /\$\{|\b(?:such as|e\.g|etc|for example|like|family)\b/.test(list)))
      )
        continue;
      claims.set(start, { kind, text, start, end: start + words.length, tools: tools ?? [] });
    }
  }
  return [...claims.values()];
}

export function namesTool({ tools }: ToolClaim, name: string): boolean {
  return tools.some((tool) => (tool.endsWith("*") ? name.startsWith(tool.slice(0, -1)) : tool === name));
}
