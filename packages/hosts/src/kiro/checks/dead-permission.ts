import { defineRule, forAgentsOf, locationOf, relatedTo } from "@adl/model";
import type { KiroAgent } from "../runtime/agent.ts";
import { overrulingOf } from "../runtime/permissions.ts";
import { kiroAgent } from "./examples.ts";

const allowStatus = 'effect: allow, match: ["git status*"]';
const MOST_COMPARED = 500;

export const deadPermission = defineRule({
  id: "dead-permission",
  severity: "warning",
  finds: "A Kiro allow that a wider deny or ask always beats",
  why: "Kiro lets deny beat ask, and ask beat allow, whatever their order and however narrow the allow is.",
  bad: kiroAgent(['effect: deny, match: ["git *"]', allowStatus], "You cut releases."),
  good: kiroAgent(['effect: deny, match: ["git *"], exclude: ["git status*"]', allowStatus], "You cut releases."),
  resource: {
    agent: forAgentsOf("kiro", ({ permissions, file }: KiroAgent, _, report) => {
      const rules = permissions.slice(0, MOST_COMPARED);
      for (const allow of rules.filter(({ effect }) => effect === "allow")) {
        const patterns = allow.match.length > 0 ? allow.match : [undefined];
        const dead = patterns.flatMap((pattern) => {
          const stricter = overrulingOf(allow, pattern?.text, rules);
          return stricter ? [{ at: pattern ?? allow, stricter }] : [];
        });
        const isAllDead = dead.length === patterns.length;
        for (const { at, stricter } of isAllDead ? dead.slice(0, 1) : dead) {
          report(isAllDead ? allow : at, `a wider ${stricter.effect} always beats this allow, so it allows nothing`, {
            help: `add the pattern to exclude of that ${stricter.effect}`,
            related: relatedTo(locationOf(file, stricter), "the wider rule"),
          });
        }
      }
    }),
  },
});
