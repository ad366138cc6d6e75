// One walk over a tree that finds the statements which direct the agent, and the scope of each.

import {
  endsInColon,
  HOLE,
  isEmpty,
  plainRulesIn,
  sliceOf,
  textsOf,
  type Branch,
  type Clause,
  type Constant,
  type Continuation,
  type Item,
  type Prose,
  type Span,
  type Statement,
  type Surroundings,
  type Tree,
  type When,
} from "@adl/parser";
import type { Directive, RuleScope, Section } from "../form.ts";
import { Sections, showsExamples } from "./sections.ts";

/** What plain items and sentences are to the statement above them. */
type ListRole = Directive["kind"] | "free" | "aside";

const NO_ITEMS: readonly Statement[] = [];
const CLAUSE_KINDS = { ALWAYS: "always", NEVER: "never", ASSERT: "assert" } as const;
/** After `THEN do all of these:` each item is an order. After `THEN report:` the items only complete one. */
const ANNOUNCES_ORDERS =
  /^(?:in (?:this )?order|(?:do|take|follow|perform|run|go through|work through)\b(?! not)[^.]*)\W*$/i;
/** Under any other line, the items may be examples, or what someone else is to do. */
const ANNOUNCES_OWN_STEPS =
  /^\W*(?:(?:when|if|before|after)\b[^,.]*,?\s*)?(?:(?:do|follow|take) (?:these|this|the following)(?: \w+){0,2}|(?:work|proceed) in \w+ (?:steps|phases|stages)|steps|procedure|workflow|instructions)?\W*$/i;
const ANNOUNCES_EXAMPLE = /^\W*(?:bad|good|wrong|sample|example)(?: \w+){0,2}\W*$/i;
const ANNOUNCES_BANS =
  /^\W*(?:(?:you )?(?:do not|don['’]t|never|(?:must|should|may) (?:not|never)|cannot|are not allowed to)|forbidden|prohibited)\W*$/i;

export class DirectiveOutline {
  readonly root: RuleScope;
  /** In the order of the source. */
  readonly directives: Directive[] = [];
  readonly whens: RuleScope[] = [];
  readonly constants: Constant[] = [];
  /** The prose and the items that stand under no rule. */
  readonly remarks: { readonly text: Span; readonly scope: RuleScope }[] = [];
  /** The DEFINE around each constant, by where it starts. */
  readonly constantScopes = new Map<number, RuleScope>();
  /** The scope of each INCLUDE, and of each line that Helm prints, by where it starts. */
  readonly includes = new Map<number, RuleScope>();
  private readonly source: string;
  /** Among rules, a bare imperative is one too. A manual in prose is full of them. */
  private readonly hasKeywords: boolean;
  private sections: Sections | undefined;
  /** The statement after the one that is being visited. */
  private next: Statement | undefined;

  constructor(
    readonly tree: Tree,
    readonly branchAt: (offset: number) => Branch | undefined,
  ) {
    const { text, statements } = tree;
    this.source = text;
    this.hasKeywords = statements.some(({ kind }) => kind === "define" || kind === "when" || kind === "clause");
    this.root = {
      kind: "body",
      start: 0,
      end: text.length,
      parent: undefined,
      head: undefined,
      statements,
      directives: [],
    };
    this.visitAll(statements, this.root, "free");
  }

  private visitAll(statements: readonly Statement[], scope: RuleScope, role: ListRole): void {
    for (let at = 0; at < statements.length; at++) {
      this.next = statements[at + 1];
      this.visit(statements[at] as Statement, scope, role);
    }
  }

  private visit(node: Statement, scope: RuleScope, role: ListRole): void {
    switch (node.kind) {
      case "define":
        this.visitAll(node.body, scopeUnder(node, "define", scope), "free");
        break;
      case "foreach":
        this.visitAll(node.body, scopeUnder(node, "context", scope), "action");
        break;
      case "when":
        this.when(node, scopeUnder(node, "when", scope));
        break;
      case "clause":
        this.clause(node, scope);
        break;
      case "constant":
        this.constants.push(node);
        this.constantScopes.set(node.start, defineAround(scope));
        this.visitAll(node.body, scope, "aside");
        break;
      case "include":
        this.includes.set(node.start, scope);
        break;
      case "fence":
      case "table":
        break;
      default:
        this.phrase(node, scope, role);
    }
  }

  private when(node: When, scope: RuleScope): void {
    if (!node.separator) return;
    this.whens.push(scope);
    const body = node.conditionItems > 0 ? node.body.slice(node.conditionItems) : node.body;
    if (isEmpty(node.action)) this.visitAll(body, scope, "action");
    else this.order("action", node, node.action, body, scope);
  }

  private clause(node: Clause, scope: RuleScope): void {
    const { keyword, text, body } = node;
    if (keyword.word === "DESCRIPTION" || keyword.word === "REQUIRES") this.visitAll(body, scope, "aside");
    else if (isEmpty(text)) this.visitAll(body, scope, CLAUSE_KINDS[keyword.word]);
    else this.order(CLAUSE_KINDS[keyword.word], node, text, body, scope);
  }

  private phrase(node: Item | Prose | Continuation, scope: RuleScope, role: ListRole): void {
    const { text, body } = node;
    if (this.source[node.start] === HOLE) this.includes.set(node.start, scope);
    const isStep = node.kind === "item" && /[S\d]/.test(this.source.charAt(node.start));
    if (isEmpty(text)) this.visitAll(body, scope, role);
    else if (role === "free" && isStep && this.source.startsWith("STEP", node.start))
      this.order("step", node, text, body, scopeUnder(node, "context", scope));
    else if (role !== "free" && role !== "aside")
      this.order(role === "action" && isStep ? "step" : role, node, text, body, scope);
    else if (role === "free" && this.hasKeywords && body.length > 0 && ANNOUNCES_BANS.test(sliceOf(this.source, text)))
      this.visitAll(body, scope, "never");
    else {
      if (role === "free") {
        this.plainRules(node, scope, isStep);
        this.remarks.push({ text, scope });
      }
      if (body.length > 0) this.visitAll(body, scopeUnder(node, "context", scope), role);
    }
  }

  sectionAt(offset: number): Section | undefined {
    return (this.sections ??= new Sections(this.tree)).at(offset);
  }

  /** Nothing for an example, which orders nothing. */
  private surroundingsIn({ kind, head, parent }: RuleScope, offset: number): Surroundings | undefined {
    if (!this.hasKeywords) return "prose";
    if (kind !== "context" || !head || !parent) return showsExamples(this.sectionAt(offset)) ? "rules" : "orders";
    const label = sliceOf(this.source, textsOf(head).at(-1) ?? head);
    if (ANNOUNCES_OWN_STEPS.test(label)) return this.surroundingsIn(parent, offset);
    return ANNOUNCES_EXAMPLE.test(label) ? undefined : "rules";
  }

  private plainRules(node: Item | Prose | Continuation, scope: RuleScope, isStep: boolean): void {
    const surroundings = this.surroundingsIn(scope, node.start);
    const found = surroundings ? plainRulesIn(this.source, node.text, surroundings) : [];
    // In `1. Read the ticket. Do not reply.` the ban is for that step.
    const [first] = found;
    for (const text of isStep && first && !first.hasForce ? [{ ...first, end: node.text.end }] : found) {
      const isLast = text.end === node.text.end;
      const start = text.start === node.text.start ? node.start : text.start;
      this.add(
        text.hasForce ? "plain" : "imperative",
        { start, end: text.end },
        text,
        NO_ITEMS,
        isLast ? node.body : NO_ITEMS,
        scope,
      );
    }
  }

  private add(
    kind: Directive["kind"],
    { start, end }: Span,
    text: Span,
    items: readonly Statement[],
    body: readonly Statement[],
    scope: RuleScope,
  ): void {
    const directive = { kind, start, end, text, items, body, next: this.next, scope, branch: this.branchAt(start) };
    this.directives.push(directive);
    scope.directives.push(directive);
  }

  private order(
    kind: Directive["kind"],
    node: Statement,
    text: Span,
    body: readonly Statement[],
    scope: RuleScope,
  ): void {
    const introduces = body.length > 0 && endsInColon(this.source, text.end);
    const isAction = kind === "action" || kind === "step";
    const listsOrders =
      introduces &&
      (ANNOUNCES_ORDERS.test(sliceOf(this.source, text)) || this.source.startsWith("STEP", body[0]?.start));
    if (listsOrders && kind !== "never") {
      this.visitAll(body, isAction ? scope : scopeUnder(node, "context", scope), "action");
      return;
    }
    const items = introduces ? body.filter(({ kind: inner }) => inner !== "when" && inner !== "clause") : NO_ITEMS;
    this.add(kind, node, text, items, body, scope);
    if (introduces) this.visitAll(body, scopeUnder(node, "context", scope), "aside");
    else this.visitAll(body, scope, isAction ? "action" : "aside");
  }
}

function scopeUnder(head: Statement, kind: RuleScope["kind"], parent: RuleScope): RuleScope {
  return { kind, start: head.start, end: head.end, parent, head, statements: head.body, directives: [] };
}

/** The DEFINE that a scope is or is in, or else the whole body. */
export function defineAround(scope: RuleScope): RuleScope {
  return scope.parent && scope.kind !== "define" ? defineAround(scope.parent) : scope;
}

/** The scope and those around it, from the inside out. */
export function scopesAround(scope: RuleScope): RuleScope[] {
  return scope.parent ? [scope, ...scopesAround(scope.parent)] : [scope];
}
