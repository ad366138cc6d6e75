// The hosts, as one list, and the registry that the rest of the toolchain gets from it.
export { HOSTS, REGISTRY } from "./hosts.ts";
export { createRegistry } from "./registry.ts";
export { sourceSchema } from "./shared/sources/reader.ts";
export {
  STARTER_FOLDERS,
  STARTER_KINDS,
  starterNameProblem,
  starterText,
  type StarterKind,
} from "./shared/sources/starters.ts";
