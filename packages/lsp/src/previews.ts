import { resourceAt, type Document } from "./document.ts";
import { previewOf } from "./features/preview.ts";
import type { Preview, PreviewParams } from "./protocol.ts";
import type { Session } from "./session.ts";

export class Previews {
  constructor(private readonly session: Session) {}

  readonly at = (document: Document, offset: number, { catalog = false }: PreviewParams): Preview | null => {
    const resource = resourceAt(document.summary, offset);
    return (resource && previewOf(document.project.view, resource, catalog)) ?? null;
  };
}
