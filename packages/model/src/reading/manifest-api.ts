import type { YamlMap } from "@adl/parser";
import type { ResourceBase, ResourceKind } from "../project/resources.ts";
import type { Schema } from "../schema/schema.ts";
import type { ReadContext } from "./reader.ts";

/** One resource of a manifest file. */
export interface Manifest {
  readonly root: YamlMap;
  readonly spec: YamlMap | undefined;
  readonly base: ResourceBase;
}

/** How one `kind` is read. */
export interface ManifestReader {
  readonly kind: ResourceKind;
  readonly schema: Schema | undefined;
  readonly read: (context: ReadContext, manifest: Manifest) => void;
}

/** A host's group of Kubernetes resources. */
export interface ManifestApi {
  /** The part of `apiVersion` before the slash. */
  readonly group: string;
  /** The host's name in messages. */
  readonly title: string;
  /** By `kind`. */
  readonly readers: ReadonlyMap<string, ManifestReader>;
  readonly version: string;
  /** Versions that people write for this one. Any other that is well formed may be newer than adl. */
  readonly mistakenVersions?: readonly string[];
  /** A chart that asks for it is not told that the cluster has it, unless the configuration says so. */
  readonly isRare?: boolean;
  /** The kinds that hold nothing to read. */
  readonly otherKinds?: readonly string[];
  /** What the host keeps in ConfigMaps. */
  readonly configMaps?: {
    /** A cheap test of a document's text. */
    readonly shows: (text: string) => boolean;
    /** Gives whether the ConfigMap holds something of the host's. */
    readonly read: (context: ReadContext, manifest: Manifest) => boolean;
  };
}
