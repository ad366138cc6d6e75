import type { Branch, HelmOutline, MappedText, Span, YamlDocument, YamlNode } from "@adl/parser";
import type { ParsedBody } from "../body/parsed-body.ts";
import type { Environment } from "../environment.ts";
import type { Details, Finding, Fix } from "../model/findings.ts";
import type { Resource, ResourceBase, ResourceKind, ResourceOf } from "../model/resources.ts";
import type { SourceFile } from "../model/source.ts";
import type { Rule } from "../rule.ts";
import type { ParsedScenario } from "../scenario/parsed-scenario.ts";
import type { Schema } from "../schema/schema.ts";
import { exactEdits } from "./edits.ts";
import type { Ignore } from "./ignores.ts";

/** A manifest or front matter of ours. */
export interface ParsedDocument extends YamlDocument {
  readonly schema: Schema | undefined;
}

/** The trees of a file, for the editor and the formatter. A check drops each as soon as its rules have run. */
export interface FileSyntax {
  readonly documents: ParsedDocument[];
  readonly bodies: ParsedBody[];
  readonly scenarios: ParsedScenario[];
}

/** What checking a file on its own leaves behind. */
export interface FileSummary {
  readonly file: SourceFile;
  /** `with-kubemoot`: only in a project that has Kubemoot resources. */
  readonly ours: "yes" | "no" | "with-kubemoot";
  readonly resources: readonly Resource[];
  readonly findings: readonly Finding[];
  readonly ignores: readonly Ignore[];
  /** Paths whose existence the result depends on. */
  readonly probes: readonly string[];
  readonly helm: HelmOutline | undefined;
  readonly syntax: FileSyntax | undefined;
}

/** The state of one file while its reader and the file's rules run. */
export class FileContext implements FileSummary {
  ours: FileSummary["ours"] = "no";
  readonly resources: Resource[] = [];
  readonly findings: Finding[] = [];
  readonly ignores: Ignore[] = [];
  readonly probes: string[] = [];
  helm: HelmOutline | undefined = undefined;

  constructor(
    readonly file: SourceFile,
    readonly environment: Environment,
    public syntax: FileSyntax | undefined,
  ) {}

  report(rule: Rule, { start, end }: Span, message: string, details?: Details): void {
    const { help, related, fix } = details ?? {};
    this.findings.push({ rule, file: this.file, start, end, message, help, related, fix });
  }

  /** A fix whose edits are offsets in `content`, as one for the file; nothing where they do not map exactly. */
  fixIn(content: MappedText, fix: Fix | undefined): Fix | undefined {
    const edits = fix && exactEdits(this.file, content, fix.edits);
    return fix && edits && { title: fix.title, safe: fix.safe, edits };
  }

  realPath(path: string): string | undefined {
    this.probes.push(path);
    return this.environment.host.realPath(path);
  }

  branchAt(offset: number): Branch | undefined {
    return this.helm?.branches.at(offset);
  }

  add<Kind extends ResourceKind>(
    kind: Kind,
    base: ResourceBase,
    own: Omit<ResourceOf<Kind>, keyof ResourceBase | "kind">,
  ): void {
    // Spreading both into a new object would cost more than parsing the document did.
    this.resources.push(Object.assign(base, { kind }, own) as ResourceOf<Kind>);
  }

  kept(document: YamlNode | undefined): YamlNode | undefined {
    return this.environment.keepsDocuments ? document : undefined;
  }
}
