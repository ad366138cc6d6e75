/** What hover and completion say about the words of ADL. */

export const KEYWORD_HELP: Readonly<Record<string, readonly [form: string, meaning: string]>> = {
  DEFINE: [
    "DEFINE SYSTEM|DOMAIN|COMPONENT name",
    "Names a scope, which runs to the next DEFINE of its level or above. DEFINE CONST names a value, and DEFINE subject AS gives a type.",
  ],
  DESCRIPTION: ["DESCRIPTION text", "Says what the scope or scenario is for. It orders nothing."],
  WHEN: ["WHEN condition THEN action", "A rule that applies only while its condition holds."],
  THEN: ["WHEN condition THEN action", "Ends a condition, and starts what the agent must do when it holds."],
  AND: ["AND action", "Continues the rule above with a further condition or action."],
  ALWAYS: ["ALWAYS action", "Orders something in every case. With a colon it heads a list of such orders."],
  NEVER: ["NEVER action", "Forbids something in every case. With a colon it heads a list."],
  ASSERT: ["ASSERT statement", "In a prompt, something that must stay true. In a scenario, ASSERT(…) is a gate."],
  REQUIRES: ["REQUIRES dependency", "Says what the scope depends on. Nothing enforces it."],
  FOREACH: ["FOREACH item CONTAINED WITHIN collection", "Applies what follows to each item."],
  INCLUDE: ['INCLUDE "path.adl"', "A build puts the text of that file here. The path starts from this file's folder."],
};

export const AGENT_TOOLS_HELP = "In a system prompt, this is replaced with the names of the agent's tools.";

export const PROMPT_SNIPPETS: Readonly<Record<string, string>> = {
  "WHEN … THEN …": "WHEN ${1:condition} THEN ${2:action}",
  "DEFINE COMPONENT": "DEFINE COMPONENT ${1:name}",
  "DEFINE DOMAIN": "DEFINE DOMAIN ${1:name}",
  "DEFINE CONST": "DEFINE CONST ${1:NAME} AS ${2:value}",
  "DEFINE … AS ONE OF …": "DEFINE ${1:subject} AS ONE OF ${2:members}",
  "FOREACH … CONTAINED WITHIN …": "FOREACH ${1:item} CONTAINED WITHIN ${2:collection}",
};
