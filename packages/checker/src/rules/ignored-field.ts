import { entryOf, hasHole, itemsOf, scalarAt, type YamlNode } from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import { quote } from "../messages.ts";
import { relatedTo } from "../model/findings.ts";
import { locationOf } from "../model/source.ts";
import { defineRule } from "../rule.ts";
import { skillManifest } from "./examples.ts";

export const ignoredField = defineRule({
  id: "ignored-field",
  severity: "warning",
  finds: "ragSources, mcpServers or order: 0 on a Skill, or a tool that is both enabled and disabled",
  why: "The cluster accepts these and then does nothing with them. The operator may turn an order of 0 into 100, and a disabled tool stays disabled.",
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

export function checkZeroOrder(context: FileContext, fields: YamlNode | undefined): void {
  const order = scalarAt(fields, "order");
  if (order?.value !== 0) return;
  context.report(ignoredField, order, "the operator may drop an order of 0, which then becomes 100", {
    help: "use 1 or -1",
  });
}

export function checkIgnoredSkillFields(context: FileContext, spec: YamlNode | undefined): void {
  checkZeroOrder(context, spec);
  for (const key of ["ragSources", "mcpServers"]) {
    const entry = entryOf(spec, key);
    if (!entry || itemsOf(entry.value).length === 0) continue;
    context.report(ignoredField, entry.key, `Kubemoot does nothing with ${key} on a Skill`, {
      help: "set it on the agents that need it",
    });
  }
}
