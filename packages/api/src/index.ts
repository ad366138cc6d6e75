export { parseAdl as parse, walk } from "@adl/parser";
export type { Dialect, Span, Statement, Tree } from "@adl/parser";
export { UsageError } from "@adl/workspace";
export type { ImportReport, LocatedDiagnostic, PromptDiff, Summary } from "@adl/workspace";
export * from "./check.ts";
export * from "./compile.ts";
export * from "./format.ts";

export * from "./diff.ts";
export { CompileError, type ProjectOptions } from "./service.ts";

export * from "./prompt.ts";
export * from "./import.ts";
export * from "./init.ts";
export * from "./inspect.ts";
export * from "./review.ts";

export * from "./test.ts";
export type { SelectionReport } from "@adl/workspace";
