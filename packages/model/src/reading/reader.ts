// What a host's readers are given, and what they leave behind.

import type { HelmOutline, MappedText, Span, YamlDocument, YamlEventCache, YamlNode } from "@adl/parser";
import type { Finding } from "../findings/findings.ts";
import type { SourceFile } from "../findings/source.ts";
import type { Body } from "../project/body.ts";
import type { Resource, ResourceBase, ResourceKind, ResourceOf } from "../project/resources.ts";
import type { Schema } from "../schema/schema.ts";
import type { ScenarioText } from "./embedded.ts";
import type { ExcerptLog } from "./excerpts.ts";
import type { FileContext } from "./file-context.ts";
import type { Ignore } from "./ignores.ts";
import type { BodyUse, ParsedBody } from "./parsed-body.ts";

/** A manifest or front matter of ours. */
export interface ParsedDocument extends YamlDocument {
  readonly schema: Schema | undefined;
}

/** The trees of a file, for the editor and the formatter. A check drops each as soon as its rules have run. */
export interface FileSyntax {
  readonly documents: ParsedDocument[];
  readonly bodies: ParsedBody[];
  readonly scenarios: ScenarioText[];
}

/** Whether a file is checked, or only lends names. `with-crew`: only in a project that has a crew's resources. */
export type Checked = "yes" | "no" | "with-crew";

/** What checking a file on its own leaves behind. */
export interface FileSummary {
  readonly file: SourceFile;
  readonly checked: Checked;
  readonly resources: readonly Resource[];
  readonly findings: readonly Finding[];
  readonly ignores: readonly Ignore[];
  /** Paths whose existence the result depends on. */
  readonly probes: readonly string[];
  /** The files that its agents take their prompts from. */
  readonly promptFiles: readonly string[];
  readonly excerpts: ExcerptLog<ReadContext>;
  readonly helm: HelmOutline | undefined;
  readonly syntax: FileSyntax | undefined;
}

/** A file while it is read. A reader adds resources and reports problems by rule id; the engine runs the checks. */
export interface ReadContext extends FileContext {
  checked: Checked;
  readonly resources: Resource[];
  /** Each path added here is read as a prompt, whatever its name. */
  readonly promptFiles: string[];
  /** Some agent takes its prompt from this file. */
  readonly isPromptFile: boolean;
  /** For a file that is being edited. */
  readonly yamlEvents: YamlEventCache | undefined;
  readonly syntax: FileSyntax | undefined;
  add<Kind extends ResourceKind>(kind: Kind, base: ResourceBase, own: OwnFields<ResourceOf<Kind>>): void;
  /** Parses and checks a prompt, and gives what the project keeps of it. */
  readBody(content: MappedText, use: BodyUse): Body;
  /** Gives the findings that the texts would have as prompts, when asked, without reporting them. */
  deferBodies(contents: readonly MappedText[], use: BodyUse): () => readonly Finding[];
  readonly excerpts: ExcerptLog<ReadContext>;
  /** Reads a part of the file for the templates that have asked for it by this name. */
  provide(target: string, part: Span): void;
  isAskedFor(target: string): boolean;
  addScenario(scenario: ScenarioText): void;
  /** The document, if the environment keeps them. */
  kept(document: YamlNode | undefined): YamlNode | undefined;
}

export type OwnFields<Own extends Resource> = Omit<Own, keyof ResourceBase | "kind"> & Pick<ResourceBase, "typeName">;

export interface FilePlace {
  readonly path: string;
  readonly projectPath: string;
}

/** A kind of file that some host loads. The first kind that matches a file and accepts it reads it. */
export interface FileKind {
  /** Takes a `projectPath`. A file that no kind matches is not opened. */
  readonly matches: (path: string) => boolean;
  /** Where it also takes other files to tell, such as a chart's Chart.yaml. This too is asked before the file is opened. */
  readonly belongs?: (place: FilePlace, exists: (path: string) => boolean) => boolean;
  /** Where it takes the text to tell. */
  readonly accepts?: (context: ReadContext) => boolean;
  readonly read: (context: ReadContext) => void;
  /**
   * For a kind whose reader decides what is checked: the answer for a file that cannot be read whole. Without this, every
   * file of the kind is checked.
   */
  readonly checkedIfUnreadable?: (file: SourceFile) => Checked;
  /** What such a file may have defined, so that references to it stay quiet. */
  readonly defines?: ResourceKind | "anything";
}
