import { allOfKind } from "@adl/model";
import { expect, test } from "vitest";
import { projectOf } from "../../checker/test/harness.ts";
import { kagentAgent } from "../src/kagent/checks/examples.ts";
import { expandKagentPrompt } from "../src/kagent/runtime/prompt.ts";

function expand(message: string, source = "{ name: team }") {
  const { view } = projectOf({
    "team.yaml":
      'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: team }\ndata: { safety: " NEVER {{.AgentName}}\\n" }\n',
    "agent.yaml": kagentAgent(
      `systemMessage: ${JSON.stringify(message)}`,
      `promptTemplate: { dataSources: [${source}] }`,
      "tools: [{ type: McpServer, mcpServer: { name: a, toolNames: [get, list] } }]",
    ),
  });
  return expandKagentPrompt(view, allOfKind(view, "agent")[0]);
}

test.each([
  ["{{.AgentName}} {{.ToolNames}} {{.SkillNames}}|{{.Description}}", "cluster [get list] []|"],
  ['<{{include "team/safety"}}>', "< NEVER {{.AgentName}}\n>"],
  ['{{"team/safety" | include | len}}', "22"],
  ["a \n{{- /* note */ -}}\n b }} {{`{{`}}", "ab }} {{"],
  ["{{range .ToolNames}}- {{.}}\n{{end}}", "- get\n- list\n"],
  ["{{range $i, $t := .ToolNames}}{{if $i}}, {{end}}{{$t}}@{{$.AgentName}}{{end}}", "get@cluster, list@cluster"],
  ['{{printf "%s has %d%% of %v, %q" .AgentName 5 .ToolNames "a"}}', 'cluster has 5% of [get list], "a"'],
  ['{{print "a" 1 2 "b"}} {{ge 2 2}} {{le "b" "a"}} {{slice .ToolNames 1}}', "a1 2b true false [list]"],
  ["{{range .SkillNames}}x{{else}}none{{end}}", "none"],
  ["{{if .Description}}a{{else if gt (len .ToolNames) 1}}b{{else}}c{{end}}", "b"],
  ["{{with $n := .AgentName}}{{.}}{{$n}}{{end}}", "clustercluster"],
])("%j", (message, text) => expect(expand(message)).toEqual({ text }));

test("with no data source the message is not a template", () =>
  expect(expand("{{.AgentName}}", "")).toEqual({ text: "{{.AgentName}}" }));

test.each([
  ['{{printf "%5s" .AgentName}}', "{ name: team }", "cannot evaluate"],
  ["{{.AgentNamespace}}", "{ name: team }", "not known"],
  ['{{include "team/absent"}}', "{ name: team }", "nothing to include"],
  ["Hello", "{ name: absent }", "not among the inputs"],
  ['{{include "builtin/absent"}}', "{ name: kagent-builtin-prompts, alias: builtin }", "nothing to include"],
  ["{{if .Description}}", "{ name: team }", "no {{ end }}"],
])("%s is an error and never wrong text", (message, source, reason) => {
  expect(expand(message, source)).toEqual({ error: expect.stringContaining(reason) });
});

test("all but a built-in prompt is known without kagent's chart", () => {
  const message = '{{.AgentName}} {{ include "builtin/skills-usage" }}';
  expect(expand(message, "{ name: kagent-builtin-prompts, alias: builtin }")).toEqual({
    error: expect.stringContaining("not among the inputs"),
    partial: 'cluster {{include "builtin/skills-usage"}}',
  });
});
