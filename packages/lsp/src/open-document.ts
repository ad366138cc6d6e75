import type { SourceFile } from "@adl/model";
import { decodeSource, nodeFileSystem, readSourceFile } from "@adl/workspace";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { EditorBuffer } from "./positions.ts";

/** A file that the client has open, and what the disk last held for it. */
export class OpenDocument {
  /** An editor's text does not show how its file is stored, and some hosts trip over that. */
  private stored: SourceFile | undefined;
  private unmodifiedText: string;
  private isDeleted = false;

  constructor(
    private readonly path: string,
    readonly document: TextDocument,
  ) {
    this.unmodifiedText = document.getText();
    this.diskChanged();
    // A file that has yet to be saved for the first time is not a deleted one.
    this.isDeleted = false;
  }

  diskChanged(): void {
    this.isDeleted = nodeFileSystem.stat(this.path) === undefined;
    if (this.isDeleted) return;
    this.stored = readSourceFile(nodeFileSystem, this.path);
    this.unmodifiedText = this.stored.text;
  }

  get isUnsaved(): boolean {
    return withLineFeeds(this.unmodifiedText) !== withLineFeeds(this.document.getText().replace(/^\uFEFF/, ""));
  }

  /** Nothing once the file is deleted or moved, unless the editor has changes to it: only those would be saved. */
  get buffer(): EditorBuffer | undefined {
    const { stored } = this;
    const decoded = decodeSource(this.path, Buffer.from(this.document.getText()));
    if (this.isDeleted && !this.isUnsaved) return undefined;
    const bom = decoded.bom || stored?.bom === true;
    return { ...decoded, encoding: stored?.encoding ?? "utf-8", bom, hasMarkInEditor: decoded.bom };
  }
}

/** Editors make mixed line ends alike when they open a file. */
function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
