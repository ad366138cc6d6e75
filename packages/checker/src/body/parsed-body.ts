import { parseAdl, type MappedText, type Tree } from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import { Embedded } from "../file/embedded.ts";
import { findClashes, type Clashes } from "../meaning/clashes.ts";
import type { Body, Mention } from "../model/body.ts";
import { NameSet } from "../project/names.ts";
import { hooks } from "../rules/hooks.ts";
import { findCheckableCalls, type CheckableCall } from "../tools/calls.ts";
import { Binder, type Definition } from "./binder.ts";
import { resolveInclude } from "./includes.ts";
import { BodySummary } from "./summary.ts";

/** What a prompt is for, and the host whose habits apply to it. */
export interface BodyUse {
  readonly role: "skill" | "module" | "fragment" | "hint" | "prompt";
  /** `source` is an `.adl` file, which is built for any host. */
  readonly host: "kubemoot" | "source" | "agent-skills" | "kagent" | "kiro";
}

const NONE: readonly never[] = [];

/** A prompt with its tree and symbols. Offsets are in its own text. */
export class ParsedBody extends Embedded {
  readonly tree: Tree;
  readonly symbols: Binder;
  /** Hosts other than Kubemoot mostly hold prose, to which the rules of ADL do not apply. */
  readonly isAdl: boolean;
  readonly summary: Body;
  readonly checkableCalls: readonly CheckableCall[];
  /** The repeats and contradictions within this text. */
  readonly clashes: Clashes;

  constructor(
    context: FileContext,
    content: MappedText,
    readonly use: BodyUse,
  ) {
    super(context, content);
    const summary = new BodySummary(context.file, content);
    this.summary = summary;
    this.tree = parseAdl(content.text);
    this.symbols = new Binder(this.tree, summary, (offset) => this.branchAt(offset));
    const { directives, toolUses, names, definitions, includes, showsAdl } = this.symbols;
    this.checkableCalls = findCheckableCalls(this);
    this.clashes = findClashes(directives);
    const joinsCrew = use.host === "kubemoot" || use.host === "source";
    this.isAdl = joinsCrew || showsAdl;
    // An INCLUDE and the directives around it must share their scopes.
    const findsAgain = use.role === "skill" && includes.length === 0 && !this.spansBranches;
    if (joinsCrew) summary.setDirectives(directives, findsAgain);
    if (use.host !== "agent-skills") summary.toolUses = toolUses;
    if (this.isAdl && names.length > 0) summary.mentions = mentionsAmong(names, definitions);
    if (use.host === "kiro") summary.ordersWithCode = this.symbols.ordersWithCode;
    if (use.host === "source") {
      summary.includes = includes.map(({ node, scope }) => resolveInclude(this, node, scope));
      summary.ignoreComments = this.honourIgnores(this.tree);
    }
  }

  runRules(): void {
    const { body, statement } = hooks();
    for (const { rule, run } of body) {
      this.rule = rule;
      run(this, this.report);
    }
    if (!this.isAdl) return;
    for (const node of this.symbols.statements) {
      for (const { rule, run } of statement.get(node.kind) ?? NONE) {
        this.rule = rule;
        run(node, this, this.report);
      }
    }
  }
}

/** The names that the body does not define itself. */
function mentionsAmong(names: readonly Mention[], definitions: readonly Definition[]): Mention[] {
  const local = new NameSet(definitions.map(({ name }) => name));
  const mentions: Mention[] = [];
  for (const mention of names) {
    if (local.has(mention.name)) continue;
    const localSlip = local.meantBy(mention.name);
    mentions.push(localSlip === undefined ? mention : { ...mention, localSlip });
  }
  return mentions;
}

/** Parses and checks a prompt, and gives what the project keeps of it. */
export function readBody(context: FileContext, content: MappedText, use: BodyUse): Body {
  const body = new ParsedBody(context, content, use);
  body.runRules();
  context.syntax?.bodies.push(body);
  return body.summary;
}
