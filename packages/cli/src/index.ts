export * from "./build/steps.ts";
