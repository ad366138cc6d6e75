import type { Bindings, Body, Directive, Mention, Scope, ToolUse } from "@adl/model";
import {
  isEmpty,
  type Branch,
  type Call,
  type Clause,
  type Define,
  type Include,
  type Placeholder,
  type Span,
  type Statement,
  type Text,
  type Tree,
  type When,
} from "@adl/parser";
import { combine, fingerprint, hasExceptionBelow, NO_FINGERPRINT, type Fingerprint } from "./fingerprint.ts";
import { collectToolUses, type Mood } from "./tool-uses.ts";

/** A directive whose key does not yet cover what stands under it. */
interface Unfinished {
  ruleKey: number;
}

/** What the statements in a body are to the statement above them. */
type Role = "free" | "always" | "never" | "action" | "fact" | "aside";

const MOODS: Readonly<Record<Role, Mood>> = {
  free: "mentions",
  always: "orders",
  never: "forbids",
  action: "orders",
  fact: "states",
  aside: "mentions",
};
const CLAUSE_ROLES = {
  ALWAYS: "always",
  NEVER: "never",
  ASSERT: "fact",
  DESCRIPTION: "aside",
  REQUIRES: "aside",
} as const;
const POLARITIES = ["ALWAYS ", "NEVER "];
const SEEDS = { always: 1, never: 2, fact: 3, aside: 4, when: 5 } as const;

/** One walk over a tree that gives every rule its symbols, scopes and normalised statements. */
export class Binder implements Bindings {
  /** Every statement, in the order of the source. */
  readonly statements: Statement[] = [];
  readonly directives: Directive[] = [];
  readonly calls: Call[] = [];
  /** The calls that stand in a NEVER. */
  forbiddenCalls: Set<Call> | undefined;
  /** The runs of text that give orders and have a code span. */
  readonly ordersWithCode: Text[] = [];
  readonly placeholders: Placeholder[] = [];
  readonly toolUses: ToolUse[] = [];
  /** Hyphenated names in rules. */
  readonly names: Mention[] = [];
  readonly includes: { readonly node: Include; readonly scope: Scope }[] = [];
  /** It has a DEFINE DOMAIN or COMPONENT, or a whole WHEN … THEN … rule. */
  showsAdl = false;
  private readonly source: string;

  constructor(
    tree: Tree,
    private readonly owner: Body,
    private readonly branchAt: (offset: number) => Branch | undefined,
  ) {
    this.source = tree.text;
    this.bindAll(tree.statements, { parent: undefined, category: "", conditional: false, sole: true }, "free", 1);
  }

  /** Gives `key` extended by the words of all the statements, or 0 if any of them is unknown. */
  private bindAll(statements: readonly Statement[], scope: Scope, role: Role, key: number): number {
    let scopes: number | undefined;
    for (const node of statements) {
      this.statements.push(node);
      const own =
        node.kind === "define"
          ? this.define(node, scope, (scopes ??= statements.filter(isDefine).length) === 1)
          : this.bind(node, scope, role);
      key = key && own && combine(key, own);
    }
    return key;
  }

  private bind(node: Exclude<Statement, Define>, scope: Scope, role: Role): number {
    switch (node.kind) {
      case "when":
        return this.when(node, scope);
      case "clause":
        return this.clause(node, scope);
      case "constant":
        this.read(node.value, "aside");
        this.bindAll(node.body, scope, "aside", 0);
        return 0;
      case "include":
        this.includes.push({ node, scope });
        return 0;
      case "fence":
      case "table":
        return role === "free" ? 0 : fingerprint(this.source, node.start, node.end, false).whole;
      case "foreach":
        this.read(node.text, "action");
        this.bindAll(node.body, conditionalScope(scope), "action", 0);
        return 0;
      default:
        return this.phrase(node, scope, role);
    }
  }

  private define(node: Define, parent: Scope, isOnly: boolean): number {
    const { category } = node;
    this.showsAdl ||= category === "DOMAIN" || category === "COMPONENT";
    return this.bindAll(node.body, { parent, category, conditional: false, sole: isOnly && parent.sole }, "free", 0);
  }

  private when(node: When, scope: Scope): number {
    const { source } = this;
    const { condition, action, body, conditionItems, separator } = node;
    this.showsAdl ||=
      separator?.word === "THEN" && source.startsWith("WHEN", node.start) && source.startsWith("THEN", separator.start);
    this.read(condition, "aside", true);
    this.read(action, "action");
    const hasKeyword = source[action.start] === "A" && source.startsWith("ALWAYS ", action.start);
    const print = fingerprint(source, action.start + (hasKeyword ? 7 : 0), action.end, true);
    let key = fingerprint(source, condition.start, condition.end, false).whole;
    key =
      key && (print.whole !== 0 || isEmpty(action)) && separator ? combine(combine(SEEDS.when, key), print.whole) : 0;
    const directive = this.add("when", node, scope, key, print);
    if (body.length === 0) return key;
    const inner = conditionalScope(scope);
    if (conditionItems > 0) key = this.bindAll(body.slice(0, conditionItems), inner, "aside", key);
    return (directive.ruleKey = this.bindAll(
      conditionItems > 0 ? body.slice(conditionItems) : body,
      inner,
      "action",
      key,
    ));
  }

  private clause(node: Clause, scope: Scope): number {
    const role = CLAUSE_ROLES[node.keyword.word];
    const { text, body } = node;
    const headsList = isEmpty(text);
    this.read(text, role);
    if (role === "aside") return this.bindAll(body, scope, role, 0);
    const print = fingerprint(this.source, text.start, text.end, role === "always");
    const introduces = body.length > 0 && this.source[text.end - 1] === ":";
    const key = print.whole !== 0 || (headsList && body.length > 0) ? combine(SEEDS[role], print.whole) : 0;
    const directive =
      role === "fact"
        ? this.assertion(node, scope, key, introduces)
        : this.add(role, node, scope, key, introduces ? NO_FINGERPRINT : this.unlessExcepted(print, text));
    if (body.length === 0) return key;
    // Under `ALWAYS:` each item is a rule. Under `ALWAYS report:` the items only complete one.
    const listed = headsList ? role : role === "never" ? "aside" : "fact";
    const inner = headsList || !introduces ? scope : conditionalScope(scope);
    return (directive.ruleKey = this.bindAll(body, inner, listed, key));
  }

  /** `ASSERT NEVER x` forbids as much as `NEVER x` does. */
  private assertion(node: Clause, scope: Scope, key: number, introduces: boolean): Unfinished {
    const { start, end } = node.text;
    const word =
      introduces || this.source.charCodeAt(start) >= 97
        ? undefined
        : POLARITIES.find((polarity) => this.source.startsWith(polarity, start));
    if (word === undefined) return this.add("assert", node, scope, key, NO_FINGERPRINT);
    const kind = word === "NEVER " ? "never" : "always";
    return this.add(kind, node, scope, key, fingerprint(this.source, start + word.length, end, kind === "always"));
  }

  private phrase(node: Statement & { readonly text: Text }, scope: Scope, role: Role): number {
    const { text } = node;
    const isStep = node.kind === "item" && this.source[node.start] === "S";
    this.read(text, role === "free" && isStep ? "action" : role);
    if (role === "free") {
      if (node.body.length > 0) this.bindAll(node.body, isEmpty(text) ? scope : conditionalScope(scope), role, 0);
      return 0;
    }
    const print = isEmpty(text) ? undefined : fingerprint(this.source, text.start, text.end, role !== "never");
    if (print && (role === "action" || role === "always" || role === "never")) {
      const isRule = role !== "action" && print.whole !== 0 && node.body.length === 0;
      const key = isRule ? combine(SEEDS[role], print.whole) : 0;
      this.add(role, node, scope, key, role === "action" ? print : this.unlessExcepted(print, text));
    }
    const inner = node.body.length > 0 && print ? conditionalScope(scope) : scope;
    return this.bindAll(node.body, inner, print && role !== "action" ? "aside" : role, print?.whole ?? 1);
  }

  /** An ALWAYS or a NEVER with an exception contradicts nothing. */
  private unlessExcepted(print: Fingerprint, text: Span): Fingerprint {
    return hasExceptionBelow(this.source, text.end) ? NO_FINGERPRINT : print;
  }

  private add(
    kind: Directive["kind"],
    { start, end }: Span,
    scope: Scope,
    ruleKey: number,
    print: Fingerprint,
  ): Unfinished {
    const { owner: body } = this;
    const branch = this.branchAt(start);
    const directive = { body, kind, start, end, scope, branch, ruleKey, actionKey: print.whole, leadKey: print.lead };
    this.directives.push(directive);
    return directive;
  }

  private read(text: Text, role: Role, isRule = role !== "free" && role !== "aside"): void {
    if (text.inlines.length === 0) return;
    for (const inline of text.inlines) {
      if (inline.kind === "call") {
        this.calls.push(inline);
        if (role === "never") (this.forbiddenCalls ??= new Set()).add(inline);
      } else if (inline.kind === "code") {
        if (MOODS[role] === "orders" && this.ordersWithCode.at(-1) !== text) this.ordersWithCode.push(text);
      } else if (inline.kind === "placeholder") this.placeholders.push(inline);
      else if (inline.kind === "name" && isRule && inline.name.includes("-")) this.names.push(inline);
    }
    collectToolUses(this.source, text, MOODS[role], this.toolUses);
  }
}

function isDefine({ kind }: Statement): boolean {
  return kind === "define";
}

function conditionalScope(parent: Scope): Scope {
  return { parent, category: "", conditional: true, sole: false };
}
