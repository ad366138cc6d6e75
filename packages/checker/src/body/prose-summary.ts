import type { Body, BodyUse, SourceFile } from "@adl/model";
import { parseAdl, type MappedText } from "@adl/parser";
import { Binder } from "./binder.ts";

const NONE: readonly never[] = [];

const NO_ORDERS = { toolUses: NONE, ordersWithCode: NONE };

/** The summary of a text with no keyword. An agent's prompt may still order tools, and is parsed if a rule asks which. */
export class ProseSummary implements Body {
  readonly definitions = NONE;
  readonly mentions = NONE;
  readonly references = NONE;
  readonly includes = NONE;
  readonly ignoreComments = NONE;
  private orders: Pick<Body, "toolUses" | "ordersWithCode"> | undefined;

  constructor(
    readonly file: SourceFile,
    readonly content: MappedText,
    readonly rules: Body["rules"],
    { role }: BodyUse,
  ) {
    if (role !== "prompt") this.orders = NO_ORDERS;
  }

  get toolUses(): Body["toolUses"] {
    return this.readOrders().toolUses;
  }

  get ordersWithCode(): Body["ordersWithCode"] {
    return this.readOrders().ordersWithCode;
  }

  private readOrders(): Pick<Body, "toolUses" | "ordersWithCode"> {
    if (this.orders) return this.orders;
    const { toolUses, ordersWithCode } = new Binder(parseAdl(this.content.text));
    return (this.orders = { toolUses, ordersWithCode });
  }
}
