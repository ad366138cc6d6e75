export { parseAdl as parse, walk } from "@adl/parser";
export type { Dialect, Span, Statement, Tree } from "@adl/parser";
export { UsageError } from "@adl/workspace";
export type { LocatedDiagnostic, Summary } from "@adl/workspace";
export * from "./check.ts";
export * from "./compile.ts";
export * from "./format.ts";
