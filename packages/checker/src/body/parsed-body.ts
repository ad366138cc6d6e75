// One prompt while its file is checked. It is parsed only if it may have rules, one walk finds its names and calls
// (binder.ts), and a summary outlives the tree.

import {
  EmbeddedText,
  isAlwaysAdl,
  type Body,
  type BodyUse,
  type Definition,
  type FileContext,
  type Mention,
  type ParsedBody,
  type Reference,
} from "@adl/model";
import { parseAdl, skim, type MappedText, type Skim, type Tree } from "@adl/parser";
import { definitionsIn } from "../symbols/definitions.ts";
import { NameSet } from "../symbols/near-names.ts";
import { namesResource, referencesIn } from "../symbols/references.ts";
import { StoredRules } from "../meaning/prompts/stored-rules.ts";
import { Binder } from "./binder.ts";
import { resolveInclude } from "./includes.ts";
import { ProseSummary } from "./prose-summary.ts";

const NONE: readonly never[] = [];

/** Parses a prompt, and makes the summary that outlives its tree. */
export class BoundBody extends EmbeddedText implements ParsedBody {
  readonly mayHaveRules: boolean;
  readonly isAdl: boolean;
  readonly summary: Body;
  private skimmed: Skim | undefined;
  private parsed: Tree | undefined;
  private bound: Binder | undefined;

  /** `earlier` had the same text and use, and gives this one all that was found in it. */
  constructor(
    context: FileContext,
    content: MappedText,
    readonly use: BodyUse,
    earlier?: BoundBody,
  ) {
    super(context, content);
    this.parsed = earlier?.parsed;
    this.bound = earlier?.bound;
    // A text that starts as ADL does is not skimmed first.
    this.mayHaveRules = isAlwaysAdl(use) || this.text.startsWith("DEFINE ") || this.skim.mayHaveRules;
    this.isAdl = isAlwaysAdl(use) || (this.mayHaveRules && this.symbols.showsAdl);
    this.summary = earlier?.mayHaveRules
      ? { ...earlier.summary, file: context.file, content }
      : this.summarize(earlier?.summary.rules);
  }

  get skim(): Skim {
    return (this.skimmed ??= skim(this.text));
  }

  get tree(): Tree {
    return (this.parsed ??= parseAdl(this.text));
  }

  get symbols(): Binder {
    return (this.bound ??= new Binder(this.tree));
  }

  get overflow(): Tree["overflow"] {
    return this.parsed?.overflow;
  }

  private summarize(rules: Body["rules"] = new StoredRules(this.branchAt(0))): Body {
    const { use, isAdl } = this;
    if (!this.mayHaveRules) return new ProseSummary(this.context.file, this.content, rules, use);
    const definitions = definitionsIn(this.tree);
    const isSource = use.format === "source";
    // A SKILL.md meets skills and agents that the project knows nothing of.
    const canBeJudged = (reference: Reference): boolean => use.format !== "skill-md" || !namesResource(reference);
    return {
      file: this.context.file,
      content: this.content,
      rules,
      definitions,
      toolUses: use.format === "skill-md" ? NONE : this.symbols.toolUses,
      mentions: isAdl && this.symbols.names.length > 0 ? mentionsAmong(this.symbols.names, definitions) : NONE,
      references: isAdl ? referencesIn(this.tree, this.symbols, definitions, canBeJudged) : NONE,
      ordersWithCode: use.role === "prompt" ? this.symbols.ordersWithCode : NONE,
      includes: isSource ? this.symbols.includes.map((node) => resolveInclude(this, node)) : NONE,
      ignoreComments: isSource ? this.honourIgnores(this.tree) : NONE,
    };
  }
}

/** The names that the body does not define itself. */
function mentionsAmong(names: readonly Mention[], definitions: readonly Definition[]): Mention[] {
  const local = new NameSet(definitions.map(({ name }) => name));
  return names
    .filter(({ name }) => !local.has(name))
    .map((mention) => {
      const localSlip = local.meantBy(mention.name);
      return localSlip === undefined ? mention : { ...mention, localSlip };
    });
}
