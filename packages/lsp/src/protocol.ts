import type {
  CompletionParams,
  Location,
  TextDocumentIdentifier,
  TextDocumentPositionParams,
} from "vscode-languageserver/node";

export interface InitializationOptions {
  /** The client's command that a code lens runs, with the document's URI and a position. */
  readonly previewCommand?: string;
  /** The client's command that starts a rename, with the same arguments. */
  readonly renameCommand?: string;
  /** The client's command that shows the Markdown page at a URI. */
  readonly explainCommand?: string;
  /** The client's command that opens the list of completions, for a choice that leads to another. */
  readonly suggestCommand?: string;
  /** The client wants the notification `adl/didChange` whenever the server has taken in a change. */
  readonly reportsChanges?: boolean;
}

export interface OwnCompletionParams extends CompletionParams {
  /** Whether the user asked for the list. The protocol reports a typed letter and Ctrl+Space alike. */
  readonly isAskedFor?: boolean;
}

export interface PreviewParams extends TextDocumentPositionParams {
  /** The catalog of the crew that the cursor is in, in place of the resource itself. */
  readonly catalog?: boolean;
  /** Makes an `adl/render` request first. */
  readonly render?: boolean;
}

export interface PreviewPart {
  readonly text: string;
  /** Nothing for text that the host adds. */
  readonly source?: { readonly label: string; readonly location: Location; readonly tokens: number };
}

export interface Preview {
  readonly title: string;
  /** When and where the model gets the text. */
  readonly role: string;
  /** Joined, they are the exact text. */
  readonly parts: readonly PreviewPart[];
  readonly tokens: number;
  readonly tokenizer: string;
  readonly helm?: "unrendered" | "rendered";
  readonly notes: readonly string[];
}

export interface FileStatus {
  /** The URI of the project's folder. */
  readonly root: string;
  readonly files: number;
  readonly tools: number;
}

export interface ProjectInfo {
  /** The URI of its folder. */
  readonly root: string;
  readonly name: string;
}

/** A row of the tree of crews. */
export interface CrewRow {
  /** It stays the same from one edit to the next. */
  readonly id: string;
  readonly kind: "crew" | "agent" | "module" | "tool" | "skill" | "missing";
  readonly label: string;
  /** A few words to stand beside the label, such as its tokens. */
  readonly detail: string;
  readonly about?: string | undefined;
  readonly location?: Location | undefined;
  readonly hasChildren: boolean;
}

export interface BuildCheck {
  /** The target needs a crew, and the project names none. */
  readonly lacksCrew: boolean;
}

export type Starter = { readonly path: string; readonly text: string } | { readonly problem: string };

/** The requests that the server answers beyond the Language Server Protocol. */
export interface Requests {
  "adl/preview": { params: PreviewParams; result: Preview | null };
  /** Null for a file that is not ours. */
  "adl/status": { params: { readonly textDocument: TextDocumentIdentifier }; result: FileStatus | null };
  /** Runs `helm template` on the chart around a file. Previews then show its output until the next change.
   * Gives a place in the chart that has a preview. */
  "adl/render": {
    params: { readonly textDocument: TextDocumentIdentifier };
    result: TextDocumentPositionParams | null;
  };
  /** The rows under the one with this id, or else the crews. */
  "adl/crewRows": { params: { readonly parent?: string | undefined }; result: CrewRow[] };
  /** The project around a file's URI, or else all of them. */
  "adl/projects": { params: { readonly around?: string | undefined }; result: ProjectInfo[] };
  /** Every target, and those that the configuration of a project lists. */
  "adl/targets": { params: { readonly root: string }; result: { all: string[]; configured: string[] } };
  /** Compiles the saved files and writes nothing. The target's own errors are published as diagnostics. */
  "adl/checkBuild": {
    params: { readonly root: string; readonly target?: string | undefined; readonly crew?: string | undefined };
    result: BuildCheck;
  };
  /** The path is relative to a project's folder. */
  "adl/newSkill": { params: { readonly name: string }; result: Starter };
}
