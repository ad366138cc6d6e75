import { expect, test } from "vitest";
import { previewPage } from "../src/preview-page.ts";

const HOSTILE = '</pre><script>alert(1)</script><img src="x"><a href="command:x">';
const options = {
  origin: "https://own.test",
  styleSheet: "https://own.test/a.css",
  showsCatalog: false,
  isTrusted: true,
};
const preview = {
  title: HOSTILE,
  role: HOSTILE,
  parts: [{ text: HOSTILE }, { text: HOSTILE, source: { label: HOSTILE, tokens: 1 } }],
  tokens: 1200,
  tokenizer: "o200k_base",
  notes: [HOSTILE],
  helm: "unrendered",
};

test("a user's text stays text, under a policy that allows only the style sheet", () => {
  const page = previewPage(preview, options);
  expect(page).not.toMatch(/<script|<img|"command:x/);
  expect(page).toContain("default-src &#39;none&#39;");
  expect(page).not.toMatch(/script-src|unsafe-/);
  expect(page).toContain("About 1,200 tokens");
});

test("rendering is offered only in a trusted workspace", () => {
  expect(previewPage(preview, options)).toContain("adl.renderWithHelm");
  expect(previewPage(preview, { ...options, isTrusted: false })).not.toContain("adl.renderWithHelm");
});
