export * from "./blockers.ts";
export * from "./compile.ts";
export * from "./crews.ts";
export * from "./digest.ts";
export { isSafePath, type BuildOptions, type OutputFile, type Problem } from "./emitter.ts";
export * from "./stats.ts";
export * from "./system-prompt.ts";
