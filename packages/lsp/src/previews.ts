import { folderOf, redactSecrets, type Project, type Resource } from "@adl/checker";
import { mayEqual } from "@adl/parser";
import { renderSelection, UsageError, Workspace, writtenPathOf } from "@adl/workspace";
import { LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import { resourceAt, resourcesOf, type Document } from "./document.ts";
import { previewOf } from "./features/preview.ts";
import type { Preview, PreviewParams } from "./protocol.ts";
import type { Session } from "./session.ts";

/** Answers for the text as it is written or, from a render until the next change, as Helm rendered it. */
export class Previews {
  private readonly renders = new WeakMap<Project, { readonly project: Project; readonly revision: number }>();

  constructor(private readonly session: Session) {}

  readonly at = async (document: Document, offset: number, params: PreviewParams): Promise<Preview | null> => {
    const { project, summary } = document;
    const wantsCatalog = params.catalog === true;
    if (params.render) await this.render(document);
    const resource = resourceAt(summary, offset);
    if (!resource) return null;
    const render = this.renders.get(project);
    if (render?.revision !== this.session.revision) return previewOf(project.view, resource, wantsCatalog) ?? null;

    const [made, ...others] = [...resourcesOf(render.project)].filter((each) => isMadeFrom(each, resource));
    const placeOf = (rendered: Resource): Resource =>
      project.summaryOf(writtenPathOf(rendered.file))?.resources.find((each) => isMadeFrom(rendered, each)) ?? resource;
    const preview = previewOf((made ? render.project : project).view, made ?? resource, wantsCatalog, placeOf);
    if (!preview) return null;
    if (!made) return { ...preview, notes: ["With these values, Helm does not render this.", ...preview.notes] };
    const more = others.length > 0 ? [`This is the first of the ${others.length + 1} that the template makes.`] : [];
    return { ...preview, helm: "rendered", notes: [...more, ...preview.notes] };
  };

  /** The one place where the server starts a program, and only when the client asks. */
  private async render({ loaded, project }: Document): Promise<void> {
    const { revision } = this.session;
    try {
      const rendered = await renderSelection(new Workspace({ cwd: folderOf(loaded.root) }), {
        loaded,
        project,
        paths: [],
      });
      if (!rendered.unrendered) throw new UsageError("this file is not in a chart that has templates to render");
      this.renders.set(project, { project: rendered.project, revision });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      // The advice at the end of the first line is about the command's flags.
      throw new ResponseError(LSPErrorCodes.RequestFailed, redactSecrets(error.message.replace(/^(.*?); .*/, "$1")));
    }
  }
}

function isMadeFrom(rendered: Resource, written: Resource): boolean {
  const isSameKind = rendered.kind === written.kind;
  return isSameKind && writtenPathOf(rendered.file) === written.file.path && mayEqual(written.name, rendered.name);
}
