import { anyTakes, closeTo, defineRule, didYouMean, listOf, listsAllParameters, parametersOf, quote } from "@adl/model";
import { findCheckableCalls } from "../tools/calls.ts";
import { withTools } from "./examples.ts";

export const unknownArgument = defineRule({
  id: "unknown-argument",
  severity: "error",
  finds: "An argument that the tool does not take, or that is given twice",
  why: "The server rejects the call, or drops the argument and answers another question.",
  bad: withTools('WHEN a pod hangs THEN call pods_log(name="<pod>", lines=50)'),
  good: withTools('WHEN a pod hangs THEN call pods_log(name="<pod>", tail=50)'),
  body(body, report) {
    for (const { call, tools } of findCheckableCalls(body)) {
      const given = new Set<string>();
      for (const { name, start } of call.arguments) {
        if (given.has(name))
          report(
            { start, end: start + name.length },
            `${quote(name)} is given twice, so ${call.name} gets only one of the values`,
            {
              help: "keep one of them",
            },
          );
        given.add(name);
      }
      if (!tools.every(listsAllParameters)) continue;
      for (const { name, start } of call.arguments) {
        // `values.image=…` sets a field of the argument `values`.
        if (anyTakes(tools, name) || anyTakes(tools, name.split(".")[0] ?? "")) continue;
        const names = [...new Set(tools.flatMap(parametersOf).map((parameter) => parameter.name))];
        const span = { start, end: start + name.length };
        const help = names.length > 0 ? `it takes ${listOf(names)}` : "it takes no arguments";
        report(
          span,
          `${call.name} has no argument ${quote(name)}, so the server rejects or drops it`,
          didYouMean(span, closeTo(name, names)) ?? { help },
        );
      }
    }
  },
});
