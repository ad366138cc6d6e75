import type { Located, Location } from "../findings/source.ts";
import type { Tool } from "../tools/catalogue.ts";

/** A limit that a host puts around an agent, and not on its tools. */
export interface Confinement {
  /** On what it may reach, on who may reach it, or on what it runs in. */
  readonly kind: "egress" | "ingress" | "sandbox";
  /** The field that sets it. */
  readonly field: string;
  readonly at: Location;
}

/** All that its host keeps from an agent besides what `mayOffer` knows. A target carries each, or refuses. */
export interface Restrictions {
  /** True unless the agent is certain to be left a tool that it lists. */
  readonly withholds: (tool: Tool) => boolean;
  /** What decides its tools and has a value that is not known. */
  readonly undecided: Located | undefined;
  /** It may have no shell or file tools of its runtime's. */
  readonly forbidsNativeTools: boolean;
  readonly confinements: readonly Confinement[];
}
