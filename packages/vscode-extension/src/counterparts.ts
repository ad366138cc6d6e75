// The server marks the second place of a finding with a hint, so that Problems counts the finding once. VS Code shows
// a hint only as dots under two characters, so this underlines the rest and gives it a hover.

import { basename } from "node:path";
import {
  DiagnosticSeverity,
  Disposable,
  languages,
  MarkdownString,
  OverviewRulerLane,
  ThemeColor,
  window,
  type Diagnostic,
} from "vscode";

const LEVELS = ["Error", "Warning", "Information"] as const;
const DOTTED_CHARACTERS = 2;

/** For such a hint, that of its finding. The protocol counts severities from 1. */
export function severityOf({ severity, data }: Diagnostic & { data?: { severity?: number } }): DiagnosticSeverity {
  const level = LEVELS[(data?.severity ?? 0) - 1];
  return level ? DiagnosticSeverity[level] : severity;
}

function hoverOf({ message, relatedInformation: related = [] }: Diagnostic): MarkdownString {
  const hover = new MarkdownString();
  // `appendText` would join the words with spaces that do not wrap.
  const plain = (text: string): string => text.replace(/[^\p{L}\p{N}\s]/gu, (mark) => `&#${mark.codePointAt(0) ?? 0};`);
  hover.appendMarkdown(plain(message));
  for (const { location, message: note } of related) {
    const line = location.range.start.line + 1;
    const address = location.uri.with({ fragment: `L${line}` }).toString();
    const link = `[${plain(basename(location.uri.path))}:${line}](${address}): `;
    hover.appendMarkdown(`\n\n${note.startsWith("help: ") ? "" : link}${plain(note)}`);
  }
  return hover;
}

export function underlineCounterparts(): Disposable {
  const styles = new Map(
    LEVELS.map((level) => {
      const colour = level === "Information" ? "Info" : level;
      const style = window.createTextEditorDecorationType({
        textDecoration: `underline wavy var(--vscode-editor${colour}-foreground) 1px; text-decoration-skip-ink: none; text-underline-offset: 2px`,
        overviewRulerColor: new ThemeColor(`editorOverviewRuler.${colour.toLowerCase()}Foreground`),
        overviewRulerLane: OverviewRulerLane.Right,
      });
      return [DiagnosticSeverity[level], style];
    }),
  );
  const update = (): void => {
    for (const editor of window.visibleTextEditors) {
      const hints = languages
        .getDiagnostics(editor.document.uri)
        .filter(({ source, severity }) => source === "adl" && severity === DiagnosticSeverity.Hint);
      styles.forEach((style, level) => {
        const marks = hints
          .filter((hint) => severityOf(hint) === level)
          .flatMap((hint) => [
            { range: hint.range },
            { range: hint.range.with(hint.range.start.translate(0, DOTTED_CHARACTERS)), hoverMessage: hoverOf(hint) },
          ]);
        editor.setDecorations(style, marks);
      });
    }
  };
  return Disposable.from(
    ...styles.values(),
    languages.onDidChangeDiagnostics(update),
    window.onDidChangeVisibleTextEditors(update),
  );
}
