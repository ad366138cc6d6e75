// The hosts, as one list, and the registry that the rest of the toolchain gets from it.
export { HOSTS, REGISTRY } from "./hosts.ts";
export { createRegistry } from "./registry.ts";
export { toYaml } from "./shared/emit/yaml.ts";
export { Conditions } from "./shared/helm/conditions.ts";
export { METADATA_FILE } from "./shared/helm/copies.ts";
export { namedTemplatesOf } from "./shared/helm/inner-outline.ts";
export { sourcesOfActions, type Sourced, type TextSource } from "./shared/helm/sources.ts";
export { isKustomization, LISTING_KEYS, OverlayOutline } from "./shared/kubernetes/overlays.ts";
export { SET_BY_CLUSTER } from "./shared/kubernetes/cluster-metadata.ts";
export { sourceSchema } from "./shared/sources/reader.ts";
export {
  STARTER_FOLDERS,
  STARTER_KINDS,
  starterNameProblem,
  starterText,
  type StarterKind,
} from "./shared/sources/starters.ts";
