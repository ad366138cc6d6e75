// Lays out an import in a staged file system: the sources, what is left of the manifests, and the chart's metadata.

import { METADATA_FILE, toYaml } from "@adl/hosts";
import { CREW_LABEL, findIgnoreComments, folderOf } from "@adl/model";
import {
  entriesOf,
  lineBreakOf,
  nodeAt,
  parseYamlDocument,
  scalarAt,
  sliceOf,
  toData,
  type Span,
  type TextEdit,
} from "@adl/parser";
import { appendTo, asRecord, getOrCompute } from "@adl/util";
import type { FileSystem } from "../../files/file-system.ts";
import { relativePath } from "../../files/paths.ts";
import { encodeSource, readSourceFile } from "../../files/read.ts";
import type { LoadedProject } from "../../projects/loaded-project.ts";
import { CHART_FILE } from "../../projects/scope.ts";
import { ChartMetadata } from "./chart-metadata.ts";
import type { Comment, ManifestFile } from "./manifest-file.ts";
import { isListItem, type Examiner, type Movable, type Piece } from "./movable.ts";

export interface Move extends Movable {
  /** As the cluster gets them. */
  readonly spec: Readonly<Record<string, unknown>>;
  readonly crew: string | undefined;
  /** The source's. */
  readonly path: string;
}

/** What can be laid out only if this manifest stays. */
export class MustStay extends Error {
  constructor(readonly reasons: ReadonlyMap<Movable["resource"], string>) {
    super();
  }
}

const stay = ({ resource }: Movable, reason: string): MustStay => new MustStay(new Map([[resource, reason]]));

const BETWEEN_DOCUMENTS = /^(?:---)?\s*$/;

export class Layout {
  /** For each manifest that stays in the chart without its text, the line that takes the text's place. */
  readonly stubs = new Map<Move, string>();
  private readonly edits = new Map<ManifestFile, TextEdit[]>();
  private readonly comments = new Map<Move, Pick<Comment, "start" | "lines">[]>();
  private readonly fragments = new Map<Piece, string>();
  private readonly metadata: ChartMetadata | undefined;

  constructor(
    private readonly files: FileSystem,
    private readonly loaded: LoadedProject,
    examiner: Examiner,
    /** That of the configuration, once the import is done. */
    private readonly crew: string | undefined,
  ) {
    this.metadata = examiner.isChart ? new ChartMetadata(loaded, examiner) : undefined;
  }

  write(moves: readonly Move[]): void {
    for (const move of moves) this.cut(move);
    const texts = moves.map((move) => this.bodyOf(move));
    for (const [holder, edits] of this.edits) {
      const { file } = holder;
      const rest = holder.edited(edits);
      const comments = rest.match(/^#.*?(?=\r?$)/gm) ?? [];
      const own = moves.filter(
        (move) => move.holder === holder || move.pieces.some((piece) => piece.holder === holder),
      );
      // A list that has lost its last item is empty too.
      const hasList = own.some(({ resource }) => isListItem(resource));
      const isEmpty =
        (hasList
          ? /^(?!\s*(?:#|$|(?:apiVersion|kind|items|metadata|resourceVersion):|---))/m
          : /^(?!#|(?:---)?\s*$)/m
        ).exec(rest) === null;
      if (!isEmpty) this.files.replaceFile(file.path, encodeSource(file, rest));
      else {
        this.files.remove(file.path);
        if (own[0])
          this.comments
            .get(own[0])
            ?.unshift({ start: 0, lines: comments.filter((line) => findIgnoreComments(line).length === 0) });
      }
    }
    for (const [at, move] of moves.entries())
      this.create(move, move.path, `---\n${this.frontMatterOf(move)}---\n${texts[at] ?? ""}`);
    const helpers = this.metadata?.definitions(this.prefixOf(this.loaded.root));
    if (helpers) this.files.createFile(`${this.loaded.root}/${METADATA_FILE}`, helpers);
  }

  private create(move: Move, path: string, text: string): void {
    if (this.files.lstat(path)) throw stay(move, `${relativePath(this.loaded.root, path)} already exists`);
    this.files.createFile(path, text.replaceAll("\n", lineBreakOf(move.holder.text)));
  }

  /** Named templates are shared by a chart and its subcharts, so each has its chart's name. */
  private prefixOf(chart: string): string {
    const { root } = parseYamlDocument(readSourceFile(this.files, `${chart}/${CHART_FILE}`).text);
    return `${scalarAt(root, "name")?.text ?? "chart"}.adl`;
  }

  /** Takes the whole manifest out of its file if the build can write all of it again, and otherwise only its fields. */
  private cut(move: Move): void {
    const { resource, holder, fields, chart, name } = move;
    const { document = resource.extent, extent } = resource;
    const end = Math.max(
      document.end,
      ...entriesOf(resource.document).map((entry) => holder.linesOfEntry(entry, resource.document).end),
    );
    const lines = holder.linesOf({ start: document.start, end });
    const spec = nodeAt(resource.document, "spec");
    const cuts: TextEdit[] = [];
    if (chart === undefined || this.metadata?.covers(move, lines, this.crew)) {
      const above = holder.withCommentsAbove(lines, BETWEEN_DOCUMENTS);
      // What stands apart at the top, such as a licence, is about the whole file.
      const { start } = above.start === 0 ? holder.withCommentsAbove(lines) : above;
      cuts.push({
        start,
        end: sliceOf(holder.text, lines).startsWith("{") ? Math.max(lines.end, extent.end) : lines.end,
        text: "",
      });
    } else {
      if (!spec) throw stay(move, "it has no spec");
      const stub = `{{- include "${this.prefixOf(chart)}.${resource.kind}.${name}" $ | nindent ${holder.columnOf(spec)} }}`;
      this.stubs.set(move, stub);
      cuts.push({ start: holder.withCommentsAbove(lines).start, end: lines.start, text: "" });
      for (const field of fields)
        cuts.push({
          ...holder.withCommentsAbove(field),
          text: field === fields.at(-1) ? `${" ".repeat(holder.columnOf(spec))}${stub}\n` : "",
        });
    }
    const ignores = this.loaded.project.summaryOf(resource.file.path)?.ignores ?? [];
    const covering = ignores
      .filter(({ start, end }) => start < lines.end && end > lines.start)
      .map(({ comment }) => comment);
    const isIgnore = ({ start }: Span): boolean => ignores.some(({ comment }) => comment.start === start);
    this.comments.set(move, [
      ...cuts.flatMap((cut) => holder.commentsIn(cut, resource.document)).filter((comment) => !isIgnore(comment)),
      {
        start: 0,
        lines: covering.map((comment) =>
          sliceOf(holder.text, comment).replace(/adl-ignore(?!-file)/, "adl-ignore-file"),
        ),
      },
    ]);
    // One that is for the whole file must stay for the manifests that do.
    const keep = (cut: Span): string =>
      ignores
        .flatMap(({ start, end, comment }) =>
          end - start === holder.text.length && cut.start <= comment.start && comment.start < cut.end
            ? `${sliceOf(holder.text, comment)}\n`
            : [],
        )
        .join("");
    for (const cut of cuts) appendTo(this.edits, holder, { ...cut, text: keep(cut) + cut.text });
  }

  /** A piece that several texts print becomes a fragment, and any other a part of its text. Either way it leaves the chart. */
  private bodyOf(move: Move): string {
    let body = String(move.spec.content);
    if (/^[ \t]*\n|\r/.test(body))
      throw stay(move, "a source cannot start with a blank line, or hold a carriage return");
    if (/^[ \t]*(?:#[ \t]*adl-ignore|INCLUDE +["'])/m.test(body))
      throw stay(move, "a build would act on its INCLUDE or ignore comment");
    for (const piece of new Set(move.pieces)) {
      const { holder, definition, name, uses } = piece;
      const lines = piece.text.replaceAll("\r\n", "\n").trim();
      const path = getOrCompute(this.fragments, piece, () => {
        const span = definition
          ? holder.withCommentsAbove(holder.linesOf(definition))
          : { start: 0, end: holder.text.length };
        appendTo(this.edits, holder, { ...span, text: "" });
        this.comments
          .get(move)
          ?.push(
            ...holder
              .commentsIn({ ...span, end: definition?.start ?? 0 }, undefined)
              .map(({ lines }) => ({ start: Infinity, lines })),
          );
        const fragment = `${folderOf(folderOf(move.path))}/fragments/${name}.adl`;
        if (uses > 1) this.create(move, fragment, `${lines}\n`);
        return fragment;
      });
      if (uses === 1) continue;
      const parts = `\n${body}\n`.split(`\n${lines}\n`);
      if (parts.length === 1)
        throw stay(move, `it shares ${name} with other texts, in a place where no INCLUDE can stand`);
      body = parts.join(`\nINCLUDE "${relativePath(folderOf(move.path), path)}"\n`).slice(1, -1);
    }
    return body;
  }

  private frontMatterOf(move: Move): string {
    const { resource, spec, chart, crew } = move;
    const isModule = resource.kind === "module";
    const metadata =
      chart === undefined && resource.document ? asRecord(asRecord(toData(resource.document))?.metadata) : undefined;
    const labels = Object.entries(asRecord(metadata?.labels) ?? {}).filter(([key]) => key !== CREW_LABEL);
    const fields = {
      kind: isModule ? "module" : undefined,
      description: spec.description,
      order: spec.order,
      crew: crew === this.crew || (chart !== undefined && (isModule || crew === undefined)) ? undefined : (crew ?? ""),
      namespace: metadata?.namespace,
      labels: labels.length > 0 ? Object.fromEntries(labels) : undefined,
      annotations: metadata?.annotations ?? undefined,
    };
    // A comment stays above its field. One on the text comes last, and one on the manifest first.
    const spans = move.fields.map((field) => ({ key: field.key.text, ...move.holder.withCommentsAbove(field) }));
    const keyAt = (offset: number): string =>
      offset === Infinity
        ? "content"
        : (spans.find(({ start, end }) => start <= offset && offset < end)?.key ?? "kind");
    const lines = Object.entries({ ...fields, content: undefined }).flatMap(([key, value]) => [
      ...(this.comments.get(move) ?? []).flatMap((comment) =>
        keyAt(comment.start) === key ? comment.lines.map((line) => `${line}\n`) : [],
      ),
      value === undefined ? "" : toYaml({ [key]: value }),
    ]);
    return lines.join("");
  }
}
