// Finds the metadata that most of a chart's skills, and most of its modules, have in common. The chart then gives it to
// each manifest that a build writes, and a manifest that has nothing else of its own need not stay.

import { METADATA_FILE, namedTemplatesOf } from "@adl/hosts";
import { CREW_LABEL, type Resource } from "@adl/model";
import { entriesOf, entryOf, hasHole, nodeAt, scalarAt, sliceOf, type Span } from "@adl/parser";
import { appendTo } from "@adl/util";
import type { LoadedProject } from "../../projects/loaded-project.ts";
import { isComment } from "./manifest-file.ts";
import type { Examiner, Movable } from "./movable.ts";

const KINDS = ["module", "skill"] as const;

export class ChartMetadata {
  private readonly common = new Map<string, string | undefined>();
  private readonly isNew: boolean;

  constructor(
    private readonly loaded: LoadedProject,
    private readonly examiner: Examiner,
  ) {
    const { root, project, fileSystem } = loaded;
    const path = `${root}/${METADATA_FILE}`;
    // It would change the manifests that a build has already written.
    this.isNew = !fileSystem.stat(path) && !project.resources.some(({ file }) => file.origin === "generated");
    const { helm, text } = examiner.holderOf(path);
    for (const kind of KINDS) {
      const defined = helm && namedTemplatesOf(helm).find(({ name }) => name.endsWith(`adl.${kind}s`));
      this.common.set(
        kind,
        this.isNew ? this.commonestOf(kind) : defined && sliceOf(text, defined).replaceAll("\r", "").trim(),
      );
    }
    if (!this.isNew) return;
    // The first skill or module that is added later should be deployed as its neighbours are.
    const [ofModules, ofSkills] = KINDS.map((kind) => this.common.get(kind));
    const crewLine = /^ {2}kubemoot\.ai\/crew: .*\{\{.*/m.exec(this.commonestOf("agent") ?? "")?.[0];
    const withCrew = (lines: string): string =>
      crewLine === undefined || lines.includes(CREW_LABEL)
        ? lines
        : /^labels:$/m.test(lines)
          ? lines.replace(/^labels:$/m, () => `labels:\n${crewLine}`)
          : /^labels:/m.test(lines)
            ? lines
            : `${lines}\nlabels:\n${crewLine}`.trim();
    this.common.set("module", ofModules ?? ofSkills).set("skill", ofSkills ?? (ofModules && withCrew(ofModules)));
  }

  /** The text of the file in which the chart defines it, if that is still to be written. */
  definitions(prefix: string): string | undefined {
    const defined = KINDS.flatMap((kind) => {
      const lines = this.common.get(kind);
      return lines === undefined ? [] : `{{- define "${prefix}.${kind}s" -}}\n${lines}\n{{- end }}\n`;
    });
    const head =
      "{{/* The metadata of the manifests that adl build writes into templates/adl/. This file is yours to edit. */}}\n";
    return this.isNew && defined.length > 0 ? [head, ...defined].join("\n") : undefined;
  }

  /** Whether a build would write all of this manifest again. `crew` is that of the configuration. */
  covers(move: Movable & { readonly crew: string | undefined }, lines: Span, crew: string | undefined): boolean {
    const { resource, holder, fields } = move;
    const { document, kind, name } = resource;
    const [metadata, spec] = [entryOf(document, "metadata"), nodeAt(document, "spec")];
    const known = [...fields, ...(metadata ? [holder.linesOfEntry(metadata, document)] : [])];
    // A source's own crew would go over a value that the chart gives.
    const keepsCrew = kind === "module" || (resource.crew && (move.crew === crew || !hasHole(resource.crew.text)));
    return (
      Boolean(keepsCrew) &&
      resource.branch === undefined &&
      name === move.name &&
      scalarAt(document, "apiVersion")?.text.endsWith("/v1alpha1") === true &&
      entriesOf(document).length === 4 &&
      entriesOf(spec).length === fields.length &&
      holder
        .actionsIn(lines)
        .every(
          (action) => isComment(action) || known.some(({ start, end }) => start <= action.start && action.end <= end),
        ) &&
      this.linesOf(resource) === (this.common.get(kind) ?? "\0")
    );
  }

  private commonestOf(kind: Resource["kind"]): string | undefined {
    const byLines = new Map<string, Resource[]>();
    for (const resource of this.loaded.project.resources) {
      const lines = resource.kind === kind ? this.linesOf(resource) : undefined;
      if (lines !== undefined) appendTo(byLines, lines, resource);
    }
    return [...byLines].sort(([a, these], [b, those]) => those.length - these.length || a.length - b.length)[0]?.[0];
  }

  /** Its metadata without the name, from the left margin. Nothing if that would mean something else in another file. */
  private linesOf({ file, document, branch }: Resource): string | undefined {
    const holder = this.examiner.holderOf(file.path);
    const [metadata, name] = [entryOf(document, "metadata"), entryOf(nodeAt(document, "metadata"), "name")];
    const isPlain =
      metadata?.value.kind === "map" &&
      !metadata.value.flow &&
      !/\/(?:else )?(?:range|with)\b/.test(branch?.condition ?? "");
    if (!isPlain || !name || !file.path.startsWith(`${this.loaded.root}/templates/`)) return undefined;
    const [all, own] = [
      holder.linesOfEntry(metadata, document),
      holder.linesOf({ start: name.key.start, end: name.value.end }),
    ];
    const indent = holder.columnOf(name.key);
    const lines = (file.text.slice(holder.linesOf(metadata.key).end, own.start) + file.text.slice(own.end, all.end))
      .replace(/^[ \t]*#.*\n|\r/gm, "")
      .replace(new RegExp(`^ {1,${indent}}`, "gm"), "")
      .replace(/(?<=indent )\d+/g, (width) => String(Math.max(0, Number(width) - indent)));
    return /\$\w|\.Template\b|helm\.sh\/hook|\btemplate "/.test(lines) ? undefined : lines.trim();
  }
}
