import { clauseBefore, isFirmOrder, ORDER_VERBS } from "@adl/checker";
import { defineRule, forAgentsOf, locate, locationOf, ownBodyOf, quote, relatedTo } from "@adl/model";
import type { KiroAgent } from "../runtime/agent.ts";
import { denialOf } from "../runtime/permissions.ts";
import { kiroAgent } from "./examples.ts";

const ANOTHER_CLAUSE = String.raw`(?:before|after|until|unless|when|if|while|that|which|for|about|on)\b`;

/** The verb stands just before the command, or before a chain of commands that leads up to it. */
const afterVerb = (verbs: string): RegExp =>
  new RegExp(
    String.raw`(?<!\b(?:did|has|have|had|that|which|who) )\b(?:${verbs})(?: (?!${ANOTHER_CLAUSE})[\w-]+){0,3}:? (?:\`[^\`]*\`,?(?: and| then| or| first)* )*$`,
    "i",
  );
const RUN_VERB = afterVerb("run|execute");
const ANY_VERB = new RegExp(`^\\s*$|${afterVerb(`${ORDER_VERBS}|with`).source}`, "i");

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
          if (!denial || !isFirmOrder(source, text, code)) continue;
          // Under a rule that denies every command, a code span may as well be a file or a function.
          const verb = denial.match.some((pattern) => pattern.text !== "*") ? ANY_VERB : RUN_VERB;
          if (!verb.test(clauseBefore(source, text.start, code.start))) continue;
          report(locate(body, code), `this orders ${quote(command)}, which the agent's permissions deny`, {
            help: "change the rule, or exclude the command from the deny",
            related: relatedTo(locationOf(file, denial), "denied here"),
          });
        }
      }
    }),
  },
});
