import { createHash } from "node:crypto";
import type { Preview, PreviewPart } from "@adl/lsp";

export interface PageOptions {
  /** The origin of the extension's own files, and the address of the style sheet there. */
  readonly origin: string;
  readonly styleSheet: string;
  /** The page scrolls to its top when this changes. */
  readonly subject: string;
  readonly isTrusted: boolean;
}

/** The only commands that a link in the page can run. */
export const PAGE_COMMANDS = [
  "adl.revealPart",
  "adl.copyPreview",
  "adl.renderShown",
  "adl.showPreview",
  "adl.showCatalog",
];

/** VS Code keeps a page's scroll position whatever replaces it. So the body scrolls instead, and keeps it for one subject. */
const SCRIPT = `{
  const vscode = acquireVsCodeApi();
  const { body } = document;
  const { subject } = body.dataset;
  const save = () => vscode.setState({ subject, top: body.scrollTop });
  const last = vscode.getState();
  if (last?.subject === subject) addEventListener("load", () => (body.scrollTop = last.top));
  else save();
  body.addEventListener("scroll", save);
}`;
const SCRIPT_HASH = createHash("sha256").update(SCRIPT).digest("base64");

function escape(text: string): string {
  return text.replace(/[&<>"'\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function tokens(count: number): string {
  return `${count.toLocaleString("en-US")} token${count === 1 ? "" : "s"}`;
}

/** The page can load nothing but its style sheet, and run nothing but `SCRIPT`. */
export function previewPage(preview: Preview | null, options: PageOptions): string {
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${options.origin}; script-src 'sha256-${SCRIPT_HASH}'`;
  const body = preview
    ? previewBody(preview, options)
    : '<p class="quiet">Put the cursor in a skill, module, agent or crew to see what the model gets.</p>';
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${escape(policy)}">
<link rel="stylesheet" href="${escape(options.styleSheet)}">
<title>ADL preview</title>
</head>
<body data-subject="${escape(options.subject)}">${body}<script>${SCRIPT}</script></body>
</html>`;
}

function previewBody(preview: Preview, { isTrusted }: PageOptions): string {
  const { title, role, parts, tokenizer, helm, notes, otherView } = preview;
  const command = otherView === "prompt" ? "adl.showPreview" : "adl.showCatalog";
  const other = otherView ? ` · <a href="command:${command}">Show the ${otherView}</a>` : "";
  const render = isTrusted
    ? '<a href="command:adl.renderShown">Render with Helm</a>'
    : "Trust the workspace to render it.";
  const count = `${helm === "unrendered" ? "About " : ""}${tokens(preview.tokens)} (${escape(tokenizer)})`;
  return [
    `<div class="title"><h1>${escape(title)}</h1><a class="button" href="command:adl.copyPreview">Copy</a></div>`,
    `<p class="quiet">${escape(role)}<br>${count}${helm === "rendered" ? " · rendered with Helm from the saved files" : ""}${other}</p>`,
    helm === "unrendered" ? `<p class="note">This is the unrendered text of a Helm template. ${render}</p>` : "",
    ...notes.map((note) => `<p class="note">${escape(note)}</p>`),
    parts.length === 0 ? '<p class="quiet">The text is empty.</p>' : `<main>${parts.map(part).join("")}</main>`,
  ].join("\n");
}

function part({ text, source }: PreviewPart, index: number): string {
  // HTML drops a line end that directly follows <pre>, each time that VS Code parses the page.
  const block = (kind: string): string => `<pre class="${kind}"><span>${escape(text)}</span></pre>`;
  if (!source) return block("added");
  const link = `<a href="command:adl.revealPart?%5B${index}%5D">${escape(source.label)}</a>`;
  return `<header>${link}<span class="quiet">${tokens(source.tokens)}</span></header>${block("written")}`;
}
