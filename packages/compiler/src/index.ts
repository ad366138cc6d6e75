export { blockingErrors } from "./blockers.ts";
export { compile, forTarget, isTargetName, type Build, type TargetName } from "./compile.ts";
export { crewsOf, resourcesOf, type CrewModel, type Input } from "./crews.ts";
export { sha256 } from "./digest.ts";
export { isSafePath, type OutputFile, type Problem } from "./emitter.ts";
export { statsOf, type CrewStats, type Size, type Stats } from "./stats.ts";
export { absentModules, promptOfAgent, type AnyAgent } from "./system-prompt.ts";
