import { getScalarValue, SCALAR_STYLE, YAML11_SCHEMA, type ScalarEvent } from "js-yaml";
import { hasHole } from "../text/hole.ts";
import type { MappedText, OffsetMap } from "../text/mapped.ts";
import { mapScalar, type ScalarStyle } from "./scalar-map.ts";

/** `unknown` is a value that a Helm action decides. */
export type ScalarType = "string" | "integer" | "number" | "boolean" | "null" | "unknown";

type ScalarValue = string | number | boolean | null;

const STYLES: Readonly<Record<ScalarEvent["style"], ScalarStyle>> = {
  [SCALAR_STYLE.PLAIN]: "plain",
  [SCALAR_STYLE.SINGLE_QUOTED]: "single",
  [SCALAR_STYLE.DOUBLE_QUOTED]: "double",
  [SCALAR_STYLE.LITERAL_BLOCK]: "literal",
  [SCALAR_STYLE.FOLDED_BLOCK]: "folded",
};

/** A scalar's decoded text. Its span leaves out quotes and a block's header. */
export class YamlScalar implements MappedText {
  readonly kind = "scalar";
  readonly text: string;
  readonly style: ScalarStyle;
  /** A Helm action decides some of the text. */
  templated: boolean;
  private resolved: ScalarValue | undefined = undefined;
  private map: OffsetMap | undefined = undefined;

  constructor(
    private readonly source: MappedText,
    private readonly event: ScalarEvent,
    readonly start: number,
    readonly end: number,
  ) {
    this.text = getScalarValue(source.text, event);
    this.style = STYLES[event.style];
    this.templated = hasHole(this.text);
  }

  /** The value by YAML 1.1, as Kubernetes reads it: `no` is false, while dates and `12:30` stay text. */
  get value(): ScalarValue {
    return this.resolved === undefined ? (this.resolved = this.resolve()) : this.resolved;
  }

  private resolve(): ScalarValue {
    if (this.style !== "plain" || this.event.tagStart >= 0 || this.text.length > 64) return this.text;
    const { value } = YAML11_SCHEMA.resolveImplicitScalarTag(this.text);
    if (typeof value === "number") return this.text.includes(":") ? this.text : value;
    return value === null || typeof value === "boolean" ? value : this.text;
  }

  get type(): ScalarType {
    if (this.templated && this.style === "plain") return "unknown";
    const { value } = this;
    if (typeof value === "string") return "string";
    if (typeof value === "number") return Number.isInteger(value) ? "integer" : "number";
    return value === null ? "null" : "boolean";
  }

  fileStart(offset: number): number {
    if (this.text === "") return this.start;
    return this.source.fileStart(this.event.fast ? this.event.valueStart + offset : this.offsets().start(offset));
  }

  fileEnd(offset: number): number {
    if (this.text === "") return this.start;
    return this.source.fileEnd(this.event.fast ? this.event.valueStart + offset : this.offsets().end(offset));
  }

  private offsets(): OffsetMap {
    const { valueStart: start, valueEnd: end, indent } = this.event;
    return (this.map ??= mapScalar(this.source.text, { start, end }, this.text, this.style, indent));
  }
}
