import { anyTakes, defineRule, listOf, parametersOf } from "@adl/model";
import { findCheckableCalls } from "../tools/calls.ts";
import { withTools } from "./examples.ts";

export const missingArgument = defineRule({
  id: "missing-argument",
  severity: "info",
  finds: "A call that has some arguments but not a required one",
  why: "A model tends to copy the call as it is written, and the server then rejects it. A call with no arguments, or with ..., is taken as shorthand.",
  bad: withTools("WHEN a pod is quiet THEN call pods_log(tail=10)"),
  good: withTools('WHEN a pod is quiet THEN call pods_log(name="<pod>", tail=10)'),
  body(body, report) {
    for (const { call, tools } of findCheckableCalls(body)) {
      const given = call.arguments.map(({ name }) => name);
      const lacks = tools.map((tool) =>
        parametersOf(tool)
          .filter(({ name, required }) => required && !given.includes(name))
          .map(({ name }) => name),
      );
      // An unknown argument is probably the missing one, and has its own finding.
      const areKnown = given.every((name) => anyTakes(tools, name));
      const [missing = []] = lacks;
      if (call.partial || !areKnown || lacks.some(({ length }) => length === 0)) continue;
      report(call, `${call.name} also requires ${listOf(missing)}`, {
        help: `add ${missing.map((name) => `${name}=<${name}>`).join(", ")}`,
      });
    }
  },
});
