import type { Project } from "@adl/checker";
import { resourceAt, type Resource } from "@adl/model";
import { mayEqual, sliceOf } from "@adl/parser";
import { renderSelection, UsageError, writtenPathOf } from "@adl/workspace";
import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type TextDocumentPositionParams,
} from "vscode-languageserver/node";
import { resourcesOf, type Document } from "./document.ts";
import { previewOf } from "./features/preview.ts";
import { projectAround } from "./features/projects.ts";
import { explainInEditor, savedWorkspace } from "./helm.ts";
import { positionOf, uriOf } from "./positions.ts";
import type { Preview, PreviewParams } from "./protocol.ts";
import type { Session } from "./session.ts";

/** Answers for the text as it is written or, from a render until the next change, as Helm rendered it. */
export class Previews {
  private readonly renders = new WeakMap<Project, { readonly project: Project; readonly revision: number }>();

  constructor(private readonly session: Session) {}

  readonly at = async (document: Document, offset: number, params: PreviewParams): Promise<Preview | null> => {
    const { project, summary } = document;
    const wantsCatalog = params.catalog === true;
    if (params.render) await this.render(document.file.path);
    const resource = resourceAt(summary, offset);
    if (!resource) return null;
    const render = this.renders.get(project);
    if (render?.revision !== this.session.revision) return previewOf(project, resource, wantsCatalog) ?? null;

    const originOf = (rendered: Resource): Resource | undefined =>
      templateOf(rendered, render.project, project.summaryOf(writtenPathOf(rendered.file))?.resources ?? []);
    const [made, ...others] = [...resourcesOf(render.project)].filter(
      (each) => writtenPathOf(each.file) === resource.file.path && originOf(each)?.start === resource.start,
    );
    const placeOf = (rendered: Resource): Resource => originOf(rendered) ?? resource;
    const preview = previewOf(made ? render.project : project, made ?? resource, wantsCatalog, placeOf);
    if (!preview) return null;
    if (!made) return { ...preview, notes: ["With these values, Helm does not render this.", ...preview.notes] };
    const more = others.length > 0 ? [`This is the first of the ${others.length + 1} that the template makes.`] : [];
    return { ...preview, helm: "rendered", notes: [...more, ...preview.notes] };
  };

  /** `path` may be any file of a chart, such as its values. */
  async render(path: string, token?: CancellationToken): Promise<TextDocumentPositionParams | null> {
    await this.session.settle(true);
    const { revision, workspace } = this.session;
    const loaded = projectAround(workspace, path);
    const running = new AbortController();
    token?.onCancellationRequested(() => running.abort());
    try {
      const selection = loaded && { loaded, project: loaded.project, paths: [] };
      const rendered = selection && (await renderSelection(savedWorkspace(loaded.root, running.signal), selection));
      if (!rendered?.unrendered) throw new UsageError("This file is not in a chart that has templates to render.");
      this.renders.set(rendered.unrendered, { project: rendered.project, revision });
      const written = rendered.unrendered.resources;
      const first = written.find(({ kind }) => kind === "agent") ?? written.find((each) => "body" in each);
      return first
        ? { textDocument: { uri: uriOf(first.file.path) }, position: positionOf(first.file, first.start) }
        : null;
    } catch (error) {
      if (running.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Rendering was cancelled.");
      if (!(error instanceof UsageError)) throw error;
      throw new ResponseError(LSPErrorCodes.RequestFailed, explainInEditor(error));
    }
  }
}

/** Which of a template's resources Helm made one from. Where names do not tell, the fixed lines do, or else the order. */
function templateOf(rendered: Resource, output: Project, written: readonly Resource[]): Resource | undefined {
  const mayBeSame = (a: Resource, b: Resource): boolean => a.kind === b.kind && mayEqual(a.name, b.name);
  const candidates = written.filter((each) => mayBeSame(each, rendered));
  if (candidates.length < 2) return candidates[0];
  const made = new Set(linesOf(rendered));
  const scores = candidates.map((each) => {
    const fixed = linesOf(each).filter((line) => !line.includes("{{"));
    return fixed.reduce((score, line) => score + (made.has(line) ? 1 : -1), 0);
  });
  const highest = Math.max(...scores);
  const best = candidates.filter((_, at) => scores[at] === highest);
  const alike = output
    .summaryOf(rendered.file.path)
    ?.resources.filter((each) => best.some((one) => mayBeSame(one, each)));
  return best[alike?.indexOf(rendered) ?? 0] ?? best.at(-1);
}

function linesOf({ file, extent }: Resource): string[] {
  return sliceOf(file.text, extent)
    .split("\n")
    .map((line) => line.trim());
}
