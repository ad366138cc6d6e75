import type { BodyUse, FileContext } from "@adl/model";
import type { MappedText } from "@adl/parser";
import { BoundBody } from "../body/parsed-body.ts";

/**
 * The bodies of a file of manifests in which no rule found anything. Their findings follow from their text and role
 * alone, so after an edit elsewhere in the file they are neither parsed nor checked again.
 */
export class CleanBodies {
  private readonly byText = new Map<string, BoundBody>();

  private earlier = new Map<string, BoundBody>();

  /** The bodies of the file's last version. */
  follow(earlier: CleanBodies | undefined): void {
    this.earlier = new Map(earlier?.byText);
  }

  add(body: BoundBody): void {
    if (body.use.format === "manifest" && !body.context.helm) this.byText.set(body.text, body);
  }

  /** Each is given once: two bodies that shared their rules could not be compared with each other. */
  take(context: FileContext, content: MappedText, use: BodyUse): BoundBody | undefined {
    const earlier = this.earlier.get(content.text);
    if (!earlier || context.helm || earlier.use.role !== use.role || earlier.use.format !== use.format)
      return undefined;
    this.earlier.delete(content.text);
    return new BoundBody(context, content, use, earlier);
  }
}
