import type { ReviewReport } from "@adl/workspace";
import type {
  CompletionParams,
  Location,
  Range,
  TextDocumentIdentifier,
  TextDocumentPositionParams,
  WorkspaceEdit,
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
  /** The client's command that builds the project at a URI into its own chart. */
  readonly buildCommand?: string;
  /** The client's command that takes `RefactorParams`, and asks the questions of `adl/refactor`. */
  readonly refactorCommand?: string;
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
  /** What else there is to show at the same place. */
  readonly otherView?: "prompt" | "catalog";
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
  /** The URI of a crew's chart, while the rows show its templates. */
  readonly unrenderedChart?: string | undefined;
}

/** The flags of `adl build` that have these names. */
export type BuildFlags = Readonly<Partial<Record<"crew" | "namespace" | "values", string | undefined>>>;

export interface BuildCheck {
  /** The build stops for want of a flag. */
  readonly question?:
    | {
        readonly flag: keyof BuildFlags;
        /** None if the user must make one up. */
        readonly choices: readonly string[];
        /** The choices would overwrite each other's output. */
        readonly needsOwnFolder: boolean;
      }
    | undefined;
}

export type Starter = { readonly path: string; readonly text: string } | { readonly problem: string };

export interface RefactorParams {
  readonly textDocument: TextDocumentIdentifier;
  readonly range: Range;
  /** The kind of the code action. */
  readonly kind: string;
}

export interface RefactorQuestion {
  readonly title: string;
  readonly prompt: string;
  /** The answer that is suggested. */
  readonly value: string;
}

export type RefactorStep =
  | { readonly question: RefactorQuestion }
  | { readonly problem: string }
  /** The user should agree to the warnings first. */
  | { readonly edit: WorkspaceEdit; readonly warnings: readonly string[] };

/** The server's request `adl/askModel`, which the client answers with the model's text. */
export interface ModelQuestion {
  readonly text: string;
  /** How many of the review's requests are answered. */
  readonly done: number;
  readonly total: number;
}

/** The requests that the server answers beyond the Language Server Protocol. */
export interface Requests {
  "adl/preview": { params: PreviewParams; result: Preview | null };
  /** Null for a file that is not ours. */
  "adl/status": { params: { readonly textDocument: TextDocumentIdentifier }; result: FileStatus | null };
  /** Runs `helm template` on the chart around a file. Previews, lenses and rows then show its output
   * whenever the chart is saved. Gives a place in the chart that has a preview. */
  "adl/render": {
    params: { readonly textDocument: TextDocumentIdentifier };
    result: TextDocumentPositionParams | null;
  };
  /** The rows under the one with this id, or else the crews. */
  "adl/crewRows": { params: { readonly parent?: string | undefined }; result: CrewRow[] };
  /** The project around a file's URI, or else all of them. */
  "adl/projects": { params: { readonly around?: string | undefined }; result: ProjectInfo[] };
  /** Every target, and those that the configuration of a project lists. */
  "adl/targets": {
    params: { readonly root: string };
    result: { all: string[]; configured: string[]; isChart: boolean };
  };
  /** Compiles the saved files and writes nothing. The target's own errors are published as diagnostics. */
  "adl/checkBuild": {
    params: { readonly root: string; readonly target?: string | undefined } & BuildFlags;
    result: BuildCheck;
  };
  /** Reviews the saved files of a project with the client's model, whose context is given in tokens. */
  "adl/review": {
    params: { readonly root: string; readonly model: string; readonly context: number };
    result: ReviewReport;
  };
  /** What follows from the answers so far: the next question, what is wrong with one, or the edit. */
  "adl/refactor": { params: RefactorParams & { readonly answers: readonly string[] }; result: RefactorStep | null };
  /** The crews that a new skill must choose from. Null if it need name none, and empty if only Helm knows the name. */
  "adl/crewNames": { params: { readonly root: string }; result: string[] | null };
  /** The path is relative to a project's folder. */
  "adl/newSkill": { params: { readonly name: string; readonly crew?: string | undefined }; result: Starter };
}
