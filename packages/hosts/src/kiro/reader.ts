import {
  addAgent,
  extensionOf,
  fileResource,
  jsonProblem,
  quote,
  replaceWith,
  type FileKind,
  type ReadContext,
} from "@adl/model";
import {
  entriesOf,
  FileSlice,
  itemsOf,
  nodeAt,
  parseYamlDocument,
  scalarAt,
  scalarsOf,
  type MappedText,
  type YamlDocument,
  type YamlNode,
} from "@adl/parser";
import { requireOneOf } from "../shared/documents/constraints.ts";
import { checkDocument, located, readDescription } from "../shared/documents/documents.ts";
import { splitFrontMatter } from "../shared/documents/front-matter.ts";
import type { KiroAgent } from "./runtime/agent.ts";
import type { Permission } from "./runtime/permissions.ts";
import { kiroAgentSchema } from "./schema.ts";

const AGENTS_FOLDER = "/.kiro/agents/";

function splitJson(context: ReadContext): { document: YamlDocument | undefined; body: MappedText } {
  const { text } = context.file;
  const problem = jsonProblem(text);
  if (problem) context.report("invalid-yaml", problem, `this is ${problem.message}, so Kiro does not list the agent`);
  const document = problem ? undefined : parseYamlDocument(text);
  const prompt = scalarAt(document?.root, "prompt");
  return { document, body: prompt && !prompt.text.startsWith("file://") ? prompt : new FileSlice("") };
}

export const KIRO_AGENT_FILES: FileKind = {
  matches: (path) => path.includes(AGENTS_FOLDER) && /\.(?:md|json)$/i.test(path) && !path.endsWith("/README.md"),
  read: readKiroAgent,
};

function readKiroAgent(context: ReadContext): void {
  const { path } = context.file;
  context.ours = "yes";
  const isJson = extensionOf(path) === ".json";
  const { document, body } = isJson ? splitJson(context) : splitFrontMatter(context);
  const root = document?.root?.kind === "scalar" && document.root.text === "" ? undefined : document?.root;
  if (document) checkDocument(context, { ...document, root }, kiroAgentSchema);
  for (const { key, value } of entriesOf(nodeAt(root, "mcpServers")))
    requireOneOf(context, value, ["command", "url"], "Kiro cannot reach the server", key);

  const name = path.slice(path.lastIndexOf(AGENTS_FOLDER) + AGENTS_FOLDER.length).replace(/\.\w+$/, "");
  const prompt = scalarAt(root, "prompt")?.text;
  addAgent<KiroAgent>(context, fileResource(context, "agent-file", { text: name, start: 0, end: 0 }, root), {
    host: "kiro",
    typeName: "Kiro agent",
    description: readDescription(context, root)?.text,
    body: context.readBody(body, { role: "prompt", format: "agent-file" }),
    promptFile: isJson && prompt?.startsWith("file://") ? prompt.slice("file://".length) : undefined,
    skillPatterns: scalarsOf(nodeAt(root, "resources")).flatMap(
      ({ text }) => /^skill:\/\/(?:\.\/)?(.{1,400})$/.exec(text)?.[1] ?? [],
    ),
    selectors: ["tools", "excludedTools"].flatMap((key) => scalarsOf(nodeAt(root, key))).map(located),
    permissions: itemsOf(nodeAt(root, "permissions", "rules")).map((rule) => readPermission(context, rule)),
  });
}

function readPermission(context: ReadContext, rule: YamlNode): Permission {
  const capability = scalarAt(rule, "capability")?.text ?? "";
  const [match = [], exclude = []] = ["match", "exclude"].map((key) => scalarsOf(nodeAt(rule, key)).map(located));
  for (const pattern of capability === "mcp" ? [...match, ...exclude] : []) {
    if (!pattern.text.startsWith("@")) continue;
    context.report(
      "invalid-field",
      pattern,
      `an mcp pattern is server/tool without @, so ${quote(pattern.text)} matches nothing`,
      {
        fix: replaceWith({ start: pattern.start, end: pattern.start + 1 }, "", "unsafe", "Remove the @"),
      },
    );
  }
  return { start: rule.start, end: rule.end, capability, effect: scalarAt(rule, "effect")?.text ?? "", match, exclude };
}
