import type { Preview, PreviewPart } from "@adl/lsp";

export interface PageOptions {
  /** The origin of the extension's own files, and the address of the style sheet there. */
  readonly origin: string;
  readonly styleSheet: string;
  readonly showsCatalog: boolean;
  readonly isTrusted: boolean;
}

/** The only commands that a link in the page can run. */
export const PAGE_COMMANDS = [
  "adl.revealPart",
  "adl.copyPreview",
  "adl.renderWithHelm",
  "adl.showPreview",
  "adl.showCatalog",
];

function escape(text: string): string {
  return text.replace(/[&<>"'\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function tokens(count: number): string {
  return `${count.toLocaleString("en-US")} token${count === 1 ? "" : "s"}`;
}

/** The page has no script, and can load nothing but its style sheet. */
export function previewPage(preview: Preview | null, options: PageOptions): string {
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${options.origin}`;
  const subject = options.showsCatalog
    ? "a crew, or in an agent or skill that has one"
    : "a skill, module, agent or crew";
  const body = preview
    ? previewBody(preview, options)
    : `<p class="quiet">Put the cursor in ${subject} to see what the model gets.</p>`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${escape(policy)}">
<link rel="stylesheet" href="${escape(options.styleSheet)}">
<title>ADL preview</title>
</head>
<body>${body}</body>
</html>`;
}

function previewBody(preview: Preview, { showsCatalog, isTrusted }: PageOptions): string {
  const { title, role, parts, tokenizer, helm, notes } = preview;
  const other = showsCatalog
    ? '<a href="command:adl.showPreview">Show the prompt</a>'
    : '<a href="command:adl.showCatalog">Show the catalog</a>';
  const render = isTrusted
    ? '<a href="command:adl.renderWithHelm">Render with Helm</a>'
    : "Trust the workspace to render it.";
  const count = `${helm === "unrendered" ? "About " : ""}${tokens(preview.tokens)} (${escape(tokenizer)})`;
  return [
    `<div class="title"><h1>${escape(title)}</h1><a class="button" href="command:adl.copyPreview">Copy</a></div>`,
    `<p class="quiet">${escape(role)}<br>${count}${helm === "rendered" ? " · rendered with Helm from the saved files" : ""} · ${other}</p>`,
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
