// Decides whether the text of a manifest can become a source, and says why if it cannot.

import { namedTemplatesOf, SET_BY_CLUSTER, sourcesOfActions, type Sourced, type TextSource } from "@adl/hosts";
import { fileNameOf, isWithin, joinPath, listOf, quote, type Module, type Resource, type Skill } from "@adl/model";
import {
  entriesOf,
  hasHole,
  HOLE,
  isInRange,
  nodeAt,
  scalarAt,
  sliceOf,
  type Action,
  type Span,
  type YamlEntry,
} from "@adl/parser";
import { appendTo, getOrCompute } from "@adl/util";
import type { LoadedProject } from "../../projects/loaded-project.ts";
import { isChartFolder } from "../../projects/scope.ts";
import { isComment, ManifestFile } from "./manifest-file.ts";

/** A text that no value changes, and that manifests print: a file of the chart, or a named template. */
export interface Piece {
  /** That of its fragment. */
  readonly name: string;
  /** As a message calls it. */
  readonly title: string;
  readonly holder: ManifestFile;
  /** Nothing if it is the whole file. */
  readonly definition?: Span;
  readonly text: string;
  /** How often the chart names it. */
  readonly uses: number;
}

export interface Movable {
  readonly resource: Skill | Module;
  readonly holder: ManifestFile;
  /** The source's name, which is the manifest's less what Helm prints. */
  readonly name: string;
  /** The folder of its chart or subchart, if it is in one. */
  readonly chart: string | undefined;
  /** Its description, order and content, each with its lines. */
  readonly fields: readonly (YamlEntry & Span)[];
  /** Once for each time that it prints one. */
  readonly pieces: readonly Piece[];
}

/** The words of an action that only passes a text on. */
const PASSES_TEXT = /^(?:["`\d]|[|().$]$|\$?\.Files\.Get$|(?:include|template|n?indent|trim\w*|quote|toJson|toYaml)$)/;
const CARRIED = new Set(["name", "namespace", "labels", "annotations", ...SET_BY_CLUSTER]);

export class Examiner {
  readonly isChart: boolean;
  private readonly holders = new Map<string, ManifestFile>();
  private readonly sourced = new Map<ManifestFile, Map<Action, Sourced>>();
  private readonly pieces = new Map<string, Piece | undefined>();
  private readonly namesakes = new Map<string, Resource[]>();
  /** The chart's templates and values, any of which may name a piece. */
  private readonly templates: readonly ManifestFile[];
  private readonly allText: string;

  constructor(private readonly loaded: LoadedProject) {
    const { root, project, discovery } = loaded;
    this.isChart = isChartFolder(loaded.fileSystem, root);
    const paths = [...discovery.files].filter(
      (path) => this.isChart && /\/templates\/|values[^/]*$/.test(path.slice(root.length)),
    );
    this.templates = paths.map((path) => this.holderOf(path));
    // Helm prints these at an install, so no rendering shows what they use.
    const notes = [...new Set(paths.flatMap((path) => this.chartOf(path) ?? []))].map((chart) =>
      project.environment.files.read(`${chart}/templates/NOTES.txt`),
    );
    this.allText = [...this.templates, ...notes].map(({ text }) => text).join("\n");
    for (const resource of project.resources) appendTo(this.namesakes, keyOf(resource), resource);
  }

  namesFolder(folder: string): boolean {
    return this.allText.includes(`"${folder}/`);
  }

  holderOf(path: string): ManifestFile {
    const { files } = this.loaded.project.environment;
    return getOrCompute(this.holders, path, () => new ManifestFile(files.read(path), this.chartOf(path) !== undefined));
  }

  private chartOf(path: string): string | undefined {
    const { root } = this.loaded;
    const inner =
      this.isChart && isWithin(root, path) && /^((?:\/charts\/[^/]+)*)\/templates\//.exec(path.slice(root.length));
    return inner ? root + (inner[1] ?? "") : undefined;
  }

  /** Gives the reason if it must stay. */
  examine(resource: Resource): Movable | string {
    const { path } = resource.file;
    if (resource.kind !== "skill" && resource.kind !== "module")
      return "it cannot be read as it stands, or is in a named template or the values";
    const [holder, chart] = [this.holderOf(path), this.chartOf(path)];
    const { project, discovery, root, realRoot } = this.loaded;
    if (project.environment.overlays.of(path))
      return "a kustomization lists it, and would no longer deploy it; if no overlay patches it, take it off the list first";
    if (this.isChart ? chart === undefined : resource.isOutline) return "it is not among the templates of a chart";
    if (discovery.links.realPathOf(path) !== realRoot + path.slice(root.length))
      return "its file is a link, which others may read";

    const spec = nodeAt(resource.document, "spec");
    if (chart !== undefined && spec?.kind === "map" && spec.flow) return "its spec is in braces; write it as a block";
    const keys = resource.kind === "skill" ? ["description", "order", "content"] : ["order", "content"];
    const entries = entriesOf(spec).filter(({ key }) => keys.includes(key.text));
    const fields = entries.map((entry) => ({ ...entry, ...holder.linesOfEntry(entry, resource.document) }));
    const pieces: Piece[] = [];
    for (const field of fields) {
      const subject = field.key.text === "content" ? "its text" : `its ${field.key.text}`;
      if (holder.helm?.branches.at(field.key.start)?.condition !== resource.branch?.condition)
        return `${subject} depends on values`;
      if (field.value.start < field.key.end) return `${subject} is an alias`;
      const printed = holder.actionsIn(field).flatMap((action) => this.printedBy(holder, action, chart ?? root));
      const causes = new Set(printed.filter((each) => typeof each === "string"));
      if (causes.size > 0) return `${subject} depends on ${listOf([...causes].filter(Boolean), "and", 4) || "values"}`;
      pieces.push(...printed.filter((each) => typeof each !== "string"));
    }
    if (!entries.some(({ key }) => key.text === "content")) return "its text depends on values";
    if (isInRange(resource.branch)) return "it stands in a range, which may make several of it";
    if (this.namesakes.get(keyOf(resource))?.length !== 1) return `another ${resource.kind} has the same name`;
    if (
      isListItem(resource) &&
      (chart !== undefined || !/^ *- /.test(sliceOf(holder.text, holder.linesOf(resource.extent))))
    )
      return "it is an item of a list that cannot be cut";
    const anchors = isListItem(resource) ? sliceOf(holder.text, resource.extent).match(/(?<=\s&)[\w-]+/g) : undefined;
    if (anchors?.some((name) => holder.text.includes(`*${name}`, resource.extent.end)))
      return "a later item of its list uses one of its anchors";
    if (chart !== undefined && this.allText.includes(`BasePath "${path.slice(`${chart}/templates`.length)}"`))
      return "another template reads this one, as for a checksum, and would change";
    const extra = [
      ...entriesOf(spec).filter((entry) => !entries.includes(entry)),
      ...entriesOf(nodeAt(resource.document, "metadata")).filter(({ key }) => !CARRIED.has(key.text)),
    ].map(({ key }) => key.text);
    if (chart === undefined && extra.length > 0) return `a source has no place for ${listOf(extra)}`;
    if (chart === undefined && !scalarAt(resource.document, "apiVersion")?.text.endsWith("/v1alpha1"))
      return "it has another version";
    return { resource, holder, chart, fields, pieces, name: sourceNameOf(resource) };
  }

  /** The pieces that an action prints, or in words what else it depends on. */
  private printedBy(holder: ManifestFile, action: Action, chart: string): (Piece | string)[] {
    if (isComment(action)) return [];
    const sourced = getOrCompute(this.sourced, holder, () => sourcesOfActions(holder.helm?.actions ?? [], []));
    const { tokens = [], sources = [] } = sourced.get(action) ?? {};
    const around = sliceOf(holder.text, holder.linesOf(action)).replace(sliceOf(holder.text, action), "");
    const isPlain =
      action.kind === "print" &&
      (sources.length === 0 || /^\s*(?:\w+:[\s|>+-]*)?$/.test(around)) &&
      tokens.every((token) => PASSES_TEXT.test(token));
    const found = sources.map((source) => (isPlain && this.pieceOf(source, chart)) || describe(source));
    return isPlain ? found : ["", ...found];
  }

  private pieceOf(source: TextSource, chart: string): Piece | undefined {
    if (source.kind !== "file" && source.kind !== "template") return undefined;
    const { kind, name } = source;
    return getOrCompute(this.pieces, `${chart} ${kind} ${name}`, () => {
      const uses = this.allText.split(`"${name}"`).length - 1;
      if (kind === "file") {
        const holder = this.holderOf(joinPath(chart, name));
        // A pattern or a computed name may find the file too.
        const patterns = [
          ...this.allText.matchAll(/\.Files\.(?:Glob\s+"([^"*?[{]*)|Get\w*\s+(?:\(printf "([^"%]*)|[^"\s]))/g),
        ];
        const isFound = patterns.some(([, glob, format]) => name.startsWith(glob ?? format ?? ""));
        const isOwn = isWithin(chart, holder.file.path) && holder.file.unreadable === undefined;
        return isOwn && !isFound
          ? { name: fileNameOf(name).replace(/\.\w+$/, ""), title: describe(source), holder, text: holder.text, uses }
          : undefined;
      }
      const [only, other] = this.templates.flatMap((holder) =>
        (holder.helm ? namedTemplatesOf(holder.helm) : []).flatMap((named) =>
          named.name === name ? { holder, named } : [],
        ),
      );
      if (
        !only ||
        other ||
        this.chartOf(only.holder.file.path) !== chart ||
        only.holder.actionsIn(only.named).length > 0
      )
        return undefined;
      const { holder, named } = only;
      const definition = holder.helm?.definitions.find(({ end }) => end > named.end) ?? named;
      return {
        name: name.replace(/^.*[./]/, ""),
        title: describe(source),
        holder,
        definition,
        text: sliceOf(holder.text, named),
        uses: uses - 1,
      };
    });
  }
}

/** The extent of a document starts at its line, and that of an item at its first key. */
export function isListItem({ extent, file }: Resource): boolean {
  return (
    /[-,[]\s*$/.test(file.text.slice(Math.max(0, extent.start - 200), extent.start)) &&
    !file.text.startsWith("---", extent.start)
  );
}

function describe(source: TextSource): string {
  if (source.kind === "template") return `the named template ${quote(source.name)}`;
  if (source.kind === "file") return `the file ${source.name}`;
  return source.kind === "field" && source.path.length > 0 ? `.${source.path.join(".")}` : "";
}

function sourceNameOf({ name, file }: Resource): string {
  if (!hasHole(name)) return name;
  return (
    name.replaceAll(HOLE, "").replace(/^[-.]+|[-.]+$|(?<=-)-+/g, "") || fileNameOf(file.path).replace(/\.\w+$/, "")
  );
}

const keyOf = (resource: Resource): string => `${resource.kind}/${sourceNameOf(resource)}`;
