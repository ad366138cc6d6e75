export const DESCRIPTION = "Diagnose a pod stuck in Pending: scheduling, volumes and quota.";

/** A token that looks real, put together here so that no scanner finds one in this file. */
export const TOKEN = ["ghp", "q7Lw2Xc9Rb4Tn8Vd1Kf6Hs3Jm5Zp0Ya7Ue2G"].join("_");

/** A skill source whose body starts on line 4. */
export const source = (...body: string[]) => `---\ndescription: "${DESCRIPTION}"\n---\n${body.join("\n")}\n`;

/** A PromptModule whose body starts on line 7, column 5. */
export const promptModule = (name: string, ...body: string[]) => `apiVersion: kubemoot.ai/v1alpha1
kind: PromptModule
metadata:
  name: ${name}
spec:
  content: |
${body.map((line) => (line.startsWith("{{") || line === "" ? line : `    ${line}`)).join("\n")}
`;

/** An Agent whose promptRefs are on line 8. */
export const agent = (name: string, ...modules: string[]) => `apiVersion: kubemoot.ai/v1alpha1
kind: Agent
metadata:
  name: ${name}
  labels:
    kubemoot.ai/crew: ops
spec:
  promptRefs: [${modules.join(", ")}]
`;

export const CHART = "apiVersion: v2\nname: ops\nversion: 0.1.0\n";

/** The ways in which editors and shells save a text. */
export const SAVED_AS: Record<string, (text: string) => Buffer> = {
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  "UTF-8 with a BOM": (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16 LE with CRLF": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "no final newline": (text) => Buffer.from(text.trimEnd()),
};
