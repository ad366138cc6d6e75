import type { Environment } from "../environment.ts";
import type { Resource } from "../model/resources.ts";
import type { SourceFile } from "../model/source.ts";
import { readFile } from "../readers/index.ts";
import type { Report } from "../rule.ts";
import { hooks } from "../rules/hooks.ts";
import { FileContext, type FileSummary } from "./context.ts";

/** Parses and checks one file, on its own. With `keepSyntax` the summary has the trees too. */
export function analyzeFile(file: SourceFile, environment: Environment, keepSyntax = false): FileSummary {
  const context = new FileContext(
    file,
    environment,
    keepSyntax || environment.inspect ? { documents: [], bodies: [], scenarios: [] } : undefined,
  );
  readFile(context);
  for (const resource of context.resources) checkResource(resource, context);
  environment.inspect?.(context);
  if (!keepSyntax) context.helm = context.syntax = undefined;
  return context;
}

function checkResource(resource: Resource, context: FileContext): void {
  for (const { rule, run } of hooks().resource.get(resource.kind) ?? []) {
    const report: Report = (span, message, details) => context.report(rule, span, message, details);
    run(resource, context, report);
  }
}
