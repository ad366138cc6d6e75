import { expect, test } from "vitest";
import { previewPage } from "../src/preview-page.ts";

const HOSTILE = '</pre><script>alert(1)</script><img src="x"><a href="command:x">';
const options = {
  origin: "https://own.test",
  styleSheet: "https://own.test/a.css",
  subject: HOSTILE,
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

test("a user's text stays text, under a policy that allows only its own style sheet and script", () => {
  const page = previewPage(preview, options);
  expect(page.replace(/<script>\{[^<]*/, "")).not.toMatch(/<script|<img|"command:x/);
  expect(page).toContain("default-src &#39;none&#39;");
  expect(page).toMatch(/script-src &#39;sha256-[\w+/=]+&#39;"/);
  expect(page).not.toMatch(/unsafe-/);
  expect(page).toContain("About 1,200 tokens");
});

test("rendering is offered only in a trusted workspace", () => {
  expect(previewPage(preview, options)).toContain("adl.renderShown");
  expect(previewPage(preview, { ...options, isTrusted: false })).not.toContain("adl.renderShown");
});
