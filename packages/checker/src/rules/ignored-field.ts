import { defineRule, locationOf, quote, relatedTo } from "@adl/model";
import { hasHole } from "@adl/parser";
import { skillManifest } from "./examples.ts";

export const ignoredField = defineRule({
  id: "ignored-field",
  severity: "warning",
  finds:
    "ragSources, mcpServers or order: 0 on a Skill, a tool that is both enabled and disabled, or a context other than fork",
  why: "The host accepts these and then does nothing with them. The operator may turn an order of 0 into 100, and a disabled tool stays disabled.",
  bad: { "skill.yaml": skillManifest(undefined, "order: 0", "ragSources: [{ name: runbooks }]") },
  good: { "skill.yaml": skillManifest(undefined, "order: 1") },
  resource: {
    agent({ enabledTools, disabledTools, file }, context, report) {
      const disabled = new Map(disabledTools.map((tool) => [tool.text, tool]));
      for (const tool of enabledTools) {
        const other = disabled.get(tool.text);
        if (!other || hasHole(tool.text) || context.branchAt(other.start) !== context.branchAt(tool.start)) continue;
        const [earlier, later] = tool.start < other.start ? [tool, other] : [other, tool];
        report(later, `${quote(tool.text)} is both enabled and disabled, so the agent is not offered it`, {
          help: "remove it from one of the lists",
          related: relatedTo(locationOf(file, earlier), "also listed here"),
        });
      }
    },
  },
});
