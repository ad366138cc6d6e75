import { orderOn, puttingToWork } from "@adl/checker";
import { defineRule, forAgentsOf, locate, locationOf, ownBodyOf, quote, relatedTo } from "@adl/model";
import type { KiroAgent } from "../runtime/agent.ts";
import { denialOf } from "../runtime/permissions.ts";
import { kiroAgent } from "./examples.ts";

const denyPush = 'effect: deny, match: ["git push*"]';

export const deniedCommand = defineRule({
  id: "denied-command",
  severity: "warning",
  finds: "A rule that orders a command which the Kiro agent's permissions deny",
  why: "The agent tries, is refused, and then gives up or looks for a way around the permission.",
  bad: kiroAgent([denyPush], "WHEN the tests pass THEN run `git push --tags`"),
  good: kiroAgent([denyPush], "WHEN the tests pass THEN ask the user to run `git push --tags`"),
  project: {
    agent: forAgentsOf("kiro", (agent: KiroAgent, project, report) => {
      const { permissions, file } = agent;
      if (!permissions.some(({ effect }) => effect === "deny")) return;
      const body = ownBodyOf(project, agent) ?? agent.body;
      const source = body.content.text;
      for (const text of body.ordersWithCode) {
        for (const code of text.inlines.filter(({ kind }) => kind === "code")) {
          const command = source.slice(code.start + 1, code.end - 1);
          const denial = denialOf(command, permissions);
          const verb = denial && orderOn(source, text, code);
          // Under a rule that denies every command, a code span may as well be a file or a function.
          const namesIt = denial?.match.some((pattern) => pattern.text !== "*");
          if (!denial || !(namesIt ? puttingToWork(verb) || verb === "with" : verb === "run")) continue;
          report(locate(body, code), `this orders ${quote(command)}, which the agent's permissions deny`, {
            help: "change the rule, or exclude the command from the deny",
            related: relatedTo(locationOf(file, denial), "denied here"),
          });
        }
      }
    }),
  },
});
