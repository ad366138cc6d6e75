// The hosts, as one list, and the registry that the rest of the toolchain gets from it.
export { REGISTRY } from "./hosts.ts";
export { kagentAgent } from "./kagent/checks/examples.ts";
export {
  STARTER_FOLDERS,
  STARTER_KINDS,
  starterNameProblem,
  starterText,
  type StarterKind,
} from "./kubemoot/starters.ts";
export { sourceSchema } from "./shared/sources/reader.ts";
