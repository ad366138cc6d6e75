export * from "./load.ts";
export * from "./steps.ts";
