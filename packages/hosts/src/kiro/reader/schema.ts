import { anything, either, flag, integer, list, object, text, unchecked, type Schema } from "@adl/model";
import { CAPABILITIES } from "../runtime/permissions.ts";

const words = list(text());

const server = object({
  command: text(),
  args: list(anything),
  env: object({}, { others: anything }),
  url: text({
    pattern: {
      test: /^(?:https:\/\/|http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$)|(?:http:\/\/)?\$\{)/,
      expects: "an https:// address, or an http:// one on localhost",
    },
  }),
  headers: object({}, { others: text() }),
  timeout: integer({ min: 0 }),
  requestTimeout: integer({ min: 0 }),
  disabled: flag(),
  disabledTools: words,
  autoApprove: words,
  ...unchecked("type", "oauth", "oauthScopes"),
});

const permission = object(
  {
    capability: text({ oneOf: CAPABILITIES }),
    effect: text({ oneOf: ["allow", "ask", "deny"] }),
    match: words,
    exclude: words,
  },
  { required: ["capability", "effect"] },
);

const resource = either([
  text({ pattern: { test: /^(?:file|skill):\/\/./, expects: "a file:// or skill:// path" } }),
  object(
    {
      type: text({ oneOf: ["knowledgeBase"] }),
      source: text(),
      name: text(),
      description: text(),
      indexType: text({ oneOf: ["best", "fast"] }),
      autoUpdate: flag(),
    },
    { required: ["type", "source", "name"] },
  ),
]);

const hook = object(
  {
    ...unchecked("name", "action", "matcher"),
    trigger: text({ pattern: { test: /^[A-Z][A-Za-z]*$/, expects: "in PascalCase, such as PreToolUse" } }),
  },
  { required: ["name", "trigger", "action"] },
);

/** As version 2 of the CLI takes them. A hook in any other shape makes Kiro refuse the whole agent. */
const hooksByTrigger = object(
  {},
  { others: list(object({ command: text(), matcher: text() }, { required: ["command"] })) },
);

const rules = list(permission, { doc: "deny beats ask, and ask beats allow, whatever their order." });

const fields = {
  name: text(),
  description: text(),
  model: text(),
  welcomeMessage: text(),
  prompt: text(),
  tools: either([words, text()], { doc: "Tags such as read, write and shell, @server, @server/tool, or tool ids." }),
  excludedTools: words,
  mcpServers: object({}, { others: server }),
  includeMcpJson: flag(),
  includePowers: flag(),
  permissions: object({ rules }),
  resources: list(resource),
  hooks: either([list(hook), hooksByTrigger]),
  ...unchecked("$schema", "allowedTools", "toolsSettings", "toolAliases", "keyboardShortcut", "useLegacyMcpJson"),
};

/** A bare list of permissions has a finding of its own, and its rules are checked all the same. */
export function kiroAgentSchema(hasBareRules: boolean): Schema {
  return object(hasBareRules ? { ...fields, permissions: rules } : fields);
}
