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
import { referencesIn } from "../symbols/references.ts";
import { Binder } from "./binder.ts";
import { resolveInclude } from "./includes.ts";

const NONE: readonly never[] = [];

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
    this.tree = parseAdl(content.text);
    this.symbols = new Binder(this.tree);
    const { toolUses, names, includes, ordersWithCode, showsAdl } = this.symbols;
    const definitions = definitionsIn(this.tree);
    const isSource = use.format === "source";
    this.isAdl = isAlwaysAdl(use) || showsAdl;
    this.summary = {
      file: context.file,
      content,
      definitions,
      toolUses: use.format === "skill-md" ? NONE : toolUses,
      mentions: this.isAdl && names.length > 0 ? mentionsAmong(names, definitions) : NONE,
      references: this.isAdl ? referencesIn(this.tree, this.symbols, definitions) : NONE,
      ordersWithCode: use.role === "prompt" ? ordersWithCode : NONE,
      includes: isSource ? includes.map((node) => resolveInclude(this, node)) : NONE,
      ignoreComments: isSource ? this.honourIgnores(this.tree) : NONE,
    };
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
