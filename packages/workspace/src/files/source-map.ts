import { type Diagnostic, type Severity, type SourceFile } from "@adl/model";
import { LineIndex, type Span } from "@adl/parser";
import { redactFile, redactSecrets } from "@adl/secrets";
import { relativePath } from "./paths.ts";

/** Lines and columns count from 1, and the end is just past the last character. */
export interface Range {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface FileRange extends Range {
  /** Relative to the working directory, with `/`. */
  readonly file: string;
}

/** A diagnostic as plain data: what `adl check --format json` prints. */
export interface LocatedDiagnostic extends FileRange {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly help?: string;
  readonly related?: readonly (FileRange & { readonly message: string })[];
  readonly fix?: {
    readonly title: string;
    readonly safe: boolean;
    readonly edits: readonly (Range & { readonly text: string })[];
  };
}

export interface Summary {
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  readonly infos: number;
  /** After a check: how many rules were understood. */
  readonly rules?: { readonly read: number; readonly partlyRead: number; readonly unread: number };
}

export function summarize(diagnostics: readonly Diagnostic[], files: number): Summary {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of diagnostics) counts[severity]++;
  return { files, errors: counts.error, warnings: counts.warning, infos: counts.info };
}

/** A file as reports show it. */
export class ReportedFile {
  readonly name: string;
  readonly lines: LineIndex;
  private redacted: string | undefined;

  constructor(
    private readonly file: SourceFile,
    cwd: string,
  ) {
    this.name = relativePath(cwd, file.path);
    this.lines = new LineIndex(file.text);
  }

  /** Without its secrets, and with the same offsets. */
  get text(): string {
    return (this.redacted ??= redactFile(this.file.text));
  }

  rangeOf({ start, end }: Span): Range {
    const { line, column } = this.lines.positionAt(start);
    const last = this.lines.positionAt(end);
    return { line, column, endLine: last.line, endColumn: last.column };
  }
}

/** Turns offsets into the places that people read. Each file is indexed once. */
export class SourceMap {
  private readonly files = new Map<SourceFile, ReportedFile>();

  constructor(readonly cwd: string) {}

  show(file: SourceFile): ReportedFile {
    let shown = this.files.get(file);
    if (!shown) this.files.set(file, (shown = new ReportedFile(file, this.cwd)));
    return shown;
  }

  locate(diagnostic: Diagnostic): LocatedDiagnostic {
    const { rule, severity, message, help, related, fix } = diagnostic;
    const shown = this.show(diagnostic.file);
    const { line, column, endLine, endColumn } = shown.rangeOf(diagnostic);
    const located: { -readonly [Key in keyof LocatedDiagnostic]: LocatedDiagnostic[Key] } = {
      rule: rule.id,
      severity,
      message,
      file: shown.name,
      line,
      column,
      endLine,
      endColumn,
    };
    if (help) located.help = help;
    if (related?.length) {
      located.related = related.map((other) => {
        const otherFile = this.show(other.file);
        return { message: redactSecrets(other.message), file: otherFile.name, ...otherFile.rangeOf(other) };
      });
    }
    if (fix) {
      const edits = fix.edits.map((edit) => ({ ...shown.rangeOf(edit), text: edit.text }));
      located.fix = { title: redactSecrets(fix.title), safe: fix.safe, edits };
    }
    return located;
  }
}
