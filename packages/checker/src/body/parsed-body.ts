import {
  EmbeddedText,
  isAlwaysAdl,
  type Body,
  type BodyUse,
  type Definition,
  type FileContext,
  type Mention,
  type ParsedBody,
} from "@adl/model";
import { parseAdl, type MappedText, type Tree } from "@adl/parser";
import { definitionsIn } from "../symbols/definitions.ts";
import { NameSet } from "../symbols/near-names.ts";
import { Binder } from "./binder.ts";
import { resolveInclude } from "./includes.ts";
import { BodySummary } from "./summary.ts";

/** Parses a prompt, and makes the summary that outlives its tree. */
export class BoundBody extends EmbeddedText implements ParsedBody {
  readonly tree: Tree;
  readonly symbols: Binder;

  readonly isAdl: boolean;
  readonly summary: Body;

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
    const { directives, toolUses, names, includes, showsAdl } = this.symbols;
    summary.definitions = definitionsIn(this.tree);
    const joinsCrew = isAlwaysAdl(use);
    this.isAdl = joinsCrew || showsAdl;
    // An INCLUDE and the directives around it must share their scopes.
    const findsAgain = use.role === "skill" && includes.length === 0 && !this.spansBranches;
    if (joinsCrew) summary.setDirectives(directives, findsAgain);
    if (use.format !== "skill-md") summary.toolUses = toolUses;
    if (this.isAdl && names.length > 0) summary.mentions = mentionsAmong(names, summary.definitions);
    if (use.role === "prompt") summary.ordersWithCode = this.symbols.ordersWithCode;
    if (use.format === "source") {
      summary.includes = includes.map(({ node, scope }) => resolveInclude(this, node, scope));
      summary.ignoreComments = this.honourIgnores(this.tree);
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
