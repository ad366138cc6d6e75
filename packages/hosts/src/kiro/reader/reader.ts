import {
  addAgent,
  extensionOf,
  fileResource,
  jsonProblem,
  type FileKind,
  type Located,
  type ReadContext,
} from "@adl/model";
import {
  entriesOf,
  entryOf,
  FileSlice,
  findFrontMatter,
  itemsOf,
  nodeAt,
  parseYamlDocument,
  scalarAt,
  scalarsOf,
  type MappedText,
  type YamlDocument,
  type YamlNode,
} from "@adl/parser";
import { isSet, requireOneOf } from "../../shared/documents/constraints.ts";
import { checkDocument, located, readDescription } from "../../shared/documents/documents.ts";
import { splitFrontMatter } from "../../shared/documents/front-matter.ts";
import type { KiroAgent } from "../runtime/agent.ts";
import type { Permission } from "../runtime/permissions.ts";
import { AGENTS_FOLDER, checkResources, FILE_SCHEME, openSharedServers, readPromptFile } from "./files.ts";
import { readPermissions } from "./permissions.ts";
import { kiroAgentSchema } from "./schema.ts";

function splitJson(context: ReadContext): { document: YamlDocument | undefined; body: MappedText } {
  const { text } = context.file;
  const problem = jsonProblem(text);
  if (problem) context.report("invalid-yaml", problem, `this is ${problem.message}, so Kiro does not list the agent`);
  const document = problem ? undefined : parseYamlDocument(text);
  const prompt = scalarAt(document?.root, "prompt");
  return { document, body: prompt && !prompt.text.startsWith(FILE_SCHEME) ? prompt : new FileSlice("") };
}

export const KIRO_AGENT_FILES: FileKind = {
  matches: (path) => path.includes(AGENTS_FOLDER) && /\.(?:md|json)$/i.test(path) && !path.endsWith("/README.md"),
  // A JSON agent often keeps its prompt beside it.
  accepts: ({ file, isPromptFile }) => !isPromptFile || findFrontMatter(file.text) !== undefined,
  read: readKiroAgent,
};

function readKiroAgent(context: ReadContext): void {
  const { path } = context.file;
  const isJson = extensionOf(path) === ".json";
  const { document, body } = isJson ? splitJson(context) : splitFrontMatter(context);
  const root = document?.root?.kind === "scalar" && document.root.text === "" ? undefined : document?.root;
  if (document)
    checkDocument(context, { ...document, root }, kiroAgentSchema(nodeAt(root, "permissions")?.kind === "list"));
  for (const { key, value } of entriesOf(nodeAt(root, "mcpServers")))
    requireOneOf(context, value, ["command", "url"], "Kiro cannot reach the server", key);

  const name = path.slice(path.lastIndexOf(AGENTS_FOLDER) + AGENTS_FOLDER.length).replace(/\.\w+$/, "");
  const prompt = scalarAt(root, "prompt");
  const permissions = readPermissions(context, document, isJson);
  const flagOf = (key: string): unknown => scalarAt(root, key)?.value;
  checkResources(context, nodeAt(root, "resources"));
  const takesSharedServers = flagOf("includeMcpJson") !== false || flagOf("useLegacyMcpJson") === true;
  if (takesSharedServers) openSharedServers(context);
  addAgent<KiroAgent>(context, fileResource(context, "agent-file", { text: name, start: 0, end: 0 }, root), {
    host: "kiro",
    // Projects ship one agent in both forms, for the CLI and for the IDE.
    typeName: isJson ? "Kiro agent in JSON" : "Kiro agent",
    description: readDescription(context, root)?.text,
    body: context.readBody(body, { role: "prompt", format: "agent-file" }),
    promptFile: isJson && prompt?.text.startsWith(FILE_SCHEME) ? readPromptFile(context, prompt) : undefined,
    skillPatterns: scalarsOf(nodeAt(root, "resources")).flatMap(
      ({ text }) => /^skill:\/\/(?:\.\/)?(.{1,400})$/.exec(text)?.[1] ?? [],
    ),
    selectors: ["tools", "excludedTools"].flatMap((key) => scalarsOf(nodeAt(root, key))).map(located),
    approved: scalarsOf(nodeAt(root, "allowedTools")).map(located),
    permissions,
    servers: entriesOf(nodeAt(root, "mcpServers")).map(({ key }) => key.text),
    otherServers: takesSharedServers || flagOf("includePowers") === true,
    idleApproval: idleApprovalIn(root, permissions),
  });
}

/** The key that approves or configures tools for an agent that has none. Newer versions may have a default for `tools`. */
function idleApprovalIn(root: YamlNode | undefined, permissions: readonly Permission[]): Located | undefined {
  const tools = nodeAt(root, "tools");
  if (tools?.kind === "list" ? tools.items.length > 0 : isSet(root, "tools")) return undefined;
  const presuming = [
    itemsOf(nodeAt(root, "allowedTools")).length > 0 && "allowedTools",
    entriesOf(nodeAt(root, "toolsSettings")).length > 0 && "toolsSettings",
    tools && permissions.some(({ effect }) => effect === "allow") && "permissions",
  ].find(Boolean);
  const key = presuming ? entryOf(root, presuming)?.key : undefined;
  return key && located(key);
}
