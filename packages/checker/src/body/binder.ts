import type { Bindings, Mention, ToolUse } from "@adl/model";
import {
  isEmpty,
  type Call,
  type Clause,
  type Include,
  type Placeholder,
  type Statement,
  type Text,
  type Tree,
  type When,
} from "@adl/parser";
import { collectToolUses, type Mood } from "./tool-uses.ts";

/** What the statements in a body are to the statement above them. */
type Role = "free" | "always" | "never" | "action" | "fact" | "aside";

const MOODS: Readonly<Record<Role, Mood>> = {
  free: "prose",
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

const RULE_KINDS: ReadonlySet<Statement["kind"]> = new Set(["when", "clause", "foreach", "constant"]);

/** One walk over a tree that finds the calls, names and tools in its statements, and what each statement says of them. */
export class Binder implements Bindings {
  /** Every statement, in the order of the source. */
  readonly statements: Statement[] = [];
  readonly calls: Call[] = [];
  /** The calls that stand in a NEVER. */
  forbiddenCalls: Set<Call> | undefined;
  /** The runs of text that give orders and have a code span. */
  readonly ordersWithCode: Text[] = [];
  readonly placeholders: Placeholder[] = [];
  readonly toolUses: ToolUse[] = [];
  /** Hyphenated names in rules. */
  readonly names: Mention[] = [];
  /** Names such as MAX_LINES in rules. */
  readonly capitals: Mention[] = [];
  readonly includes: Include[] = [];
  /** It has a DEFINE DOMAIN or COMPONENT, or a whole WHEN … THEN … rule. */
  showsAdl = false;
  hasRules = false;
  private readonly source: string;

  constructor(tree: Tree) {
    this.source = tree.text;
    this.bindAll(tree.statements, "free");
  }

  private bindAll(statements: readonly Statement[], role: Role): void {
    for (const node of statements) {
      this.statements.push(node);
      this.hasRules ||= RULE_KINDS.has(node.kind) || this.source.startsWith("STEP", node.start);
      this.bind(node, role);
    }
  }

  private bind(node: Statement, role: Role): void {
    switch (node.kind) {
      case "define":
        this.showsAdl ||= node.category === "DOMAIN" || node.category === "COMPONENT";
        this.bindAll(node.body, "free");
        break;
      case "when":
        this.when(node);
        break;
      case "clause":
        this.clause(node);
        break;
      case "constant":
        this.read(node.value, "aside");
        this.bindAll(node.body, "aside");
        break;
      case "include":
        this.includes.push(node);
        break;
      case "fence":
      case "table":
        break;
      case "foreach":
        this.read(node.text, "action");
        this.bindAll(node.body, "action");
        break;
      default:
        this.phrase(node, role);
    }
  }

  private when({ start, condition, action, body, conditionItems, separator }: When): void {
    const { source } = this;
    this.showsAdl ||=
      separator?.word === "THEN" && source.startsWith("WHEN", start) && source.startsWith("THEN", separator.start);
    this.read(condition, "aside", true);
    this.read(action, "action");
    if (conditionItems > 0) this.bindAll(body.slice(0, conditionItems), "aside");
    this.bindAll(conditionItems > 0 ? body.slice(conditionItems) : body, "action");
  }

  private clause({ keyword, text, body }: Clause): void {
    const role = CLAUSE_ROLES[keyword.word];
    this.read(text, role);
    // Under `ALWAYS:` each item is a rule. Under `ALWAYS report:` the items only complete one.
    this.bindAll(body, role === "aside" || isEmpty(text) ? role : role === "never" ? "aside" : "fact");
  }

  private phrase(node: Statement & { readonly text: Text }, role: Role): void {
    const { text, body } = node;
    const isStep = node.kind === "item" && this.source[node.start] === "S";
    this.read(text, role === "free" && isStep ? "action" : role);
    this.bindAll(body, role === "free" || role === "action" || isEmpty(text) ? role : "aside");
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
      else if (inline.kind !== "name" || !isRule) continue;
      else if (inline.name.includes("-")) this.names.push(inline);
      else if (inline.name === inline.name.toUpperCase()) this.capitals.push(inline);
    }
    collectToolUses(this.source, text, MOODS[role], this.toolUses);
  }
}
