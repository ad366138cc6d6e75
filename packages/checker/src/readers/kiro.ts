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
import { readBody } from "../body/parsed-body.ts";
import { jsonProblem } from "../config/json.ts";
import type { FileContext } from "../file/context.ts";
import type { Permission } from "../kiro/permissions.ts";
import { quote, replaceWith } from "../messages.ts";
import { invalidField } from "../rules/invalid-field.ts";
import { invalidYaml } from "../rules/invalid-yaml.ts";
import { requireOneOf } from "./constraints.ts";
import { checkDocument, fileResource, located, readDescription, splitFrontMatter } from "./documents.ts";
import { kiroAgentSchema } from "./kiro-schema.ts";

const AGENTS_FOLDER = "/.kiro/agents/";

function splitJson(context: FileContext): { document: YamlDocument | undefined; body: MappedText } {
  const { text } = context.file;
  const problem = jsonProblem(text);
  if (problem) context.report(invalidYaml, problem, `this is ${problem.message}, so Kiro does not list the agent`);
  const document = problem ? undefined : parseYamlDocument(text);
  const prompt = scalarAt(document?.root, "prompt");
  return { document, body: prompt && !prompt.text.startsWith("file://") ? prompt : new FileSlice("") };
}

export function readKiroAgent(context: FileContext): void {
  const { path } = context.file;
  context.ours = "yes";
  const isJson = path.endsWith(".json");
  const { document, body } = isJson ? splitJson(context) : splitFrontMatter(context);
  const root = document?.root?.kind === "scalar" && document.root.text === "" ? undefined : document?.root;
  if (document) checkDocument(context, { ...document, root }, kiroAgentSchema);
  for (const { key, value } of entriesOf(nodeAt(root, "mcpServers")))
    requireOneOf(context, value, ["command", "url"], "Kiro cannot reach the server", key);

  const name = path.slice(path.lastIndexOf(AGENTS_FOLDER) + AGENTS_FOLDER.length).replace(/\.\w+$/, "");
  const prompt = scalarAt(root, "prompt")?.text;
  context.add("kiro-agent", fileResource(context, "kiro", { text: name, start: 0, end: 0 }, root), {
    description: readDescription(context, root)?.text,
    body: readBody(context, body, { role: "prompt", host: "kiro" }),
    promptFile: isJson && prompt?.startsWith("file://") ? prompt.slice("file://".length) : undefined,
    selectors: ["tools", "excludedTools"].flatMap((key) => scalarsOf(nodeAt(root, key))).map(located),
    permissions: itemsOf(nodeAt(root, "permissions", "rules")).map((rule) => readPermission(context, rule)),
  });
}

function readPermission(context: FileContext, rule: YamlNode): Permission {
  const capability = scalarAt(rule, "capability")?.text ?? "";
  const [match = [], exclude = []] = ["match", "exclude"].map((key) => scalarsOf(nodeAt(rule, key)).map(located));
  for (const pattern of capability === "mcp" ? [...match, ...exclude] : []) {
    if (!pattern.text.startsWith("@")) continue;
    context.report(
      invalidField,
      pattern,
      `an mcp pattern is server/tool without @, so ${quote(pattern.text)} matches nothing`,
      {
        fix: replaceWith({ start: pattern.start, end: pattern.start + 1 }, "", "unsafe", "Remove the @"),
      },
    );
  }
  return { start: rule.start, end: rule.end, capability, effect: scalarAt(rule, "effect")?.text ?? "", match, exclude };
}
