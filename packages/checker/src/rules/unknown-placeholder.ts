import { AGENT_TOOLS } from "@adl/compiler";
import { defineRule, isAlwaysAdl, quote, replaceWith } from "@adl/model";
import { hasHole, isSlip } from "@adl/parser";
import { moduleManifest } from "./examples.ts";

/** A slip leaves one of the two words whole. */
const NEAR_OURS = /\$\{[^{}\n]{0,80}?(?:agent|tools)/i;

export const unknownPlaceholder = defineRule({
  id: "unknown-placeholder",
  severity: "warning",
  finds: "A misspelt ${agent.tools}, or a placeholder where nothing fills it in",
  why: "Kubemoot fills in ${agent.tools} in a system prompt, and nothing else anywhere. The model reads any other placeholder as it is written. Shell variables such as ${HOME} are quiet.",
  bad: { "tools.yaml": moduleManifest("tools", "ASSERT your tools are ${agent.tool}") },
  good: { "tools.yaml": moduleManifest("tools", "ASSERT your tools are ${agent.tools}") },
  body(body, report) {
    if (!body.text.includes("${") || !NEAR_OURS.test(body.text)) return;
    const { symbols, use } = body;
    const isFilledIn = use.role === "module" || use.role === "fragment";
    for (const placeholder of symbols.placeholders) {
      const { name } = placeholder;
      if (name === AGENT_TOOLS && !isFilledIn) {
        report(
          placeholder,
          "${agent.tools} is filled in only in a Kubemoot system prompt, so here the model reads it as it is",
          { help: "move this into a PromptModule, or name the tools" },
        );
      } else if (name !== AGENT_TOOLS && !hasHole(name)) {
        const plain = name.trim().toLowerCase();
        const isNear = plain === AGENT_TOOLS || isSlip(name, AGENT_TOOLS);
        // Outside Kubemoot, `${agent.name}` is more likely a piece of code.
        if (!isNear && !(plain.startsWith("agent.") && isAlwaysAdl(use))) continue;
        report(placeholder, `nothing fills in ${quote(`\${${name}}`)}, so the model reads it as it is`, {
          help: "the only placeholder is ${agent.tools}",
          fix:
            isNear && isFilledIn
              ? replaceWith({ start: placeholder.start + 2, end: placeholder.end - 1 }, AGENT_TOOLS, "unsafe")
              : undefined,
        });
      }
    }
  },
});
