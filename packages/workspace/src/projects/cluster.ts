// `helm template` asks no cluster, while `helm install` does. This renders a chart for a cluster that runs our hosts, and
// refuses where the crew depends on more than that.

import { CONFIG_FILE, listOf, type ManifestApi, type SourceFile } from "@adl/model";
import { scanTemplate, tokensOf } from "@adl/parser";
import { UsageError } from "../files/errors.ts";
import type { HelmOptions } from "../files/helm.ts";
import { relativePath } from "../files/paths.ts";
import type { LoadedProject } from "./loaded-project.ts";
import type { Workspace } from "./workspace.ts";

const ASKED_API = /\.APIVersions\.Has\s+"([^"\n]+)"/g;

function callsLookup(text: string): boolean {
  return text.includes("lookup") && scanTemplate(text).actions.some((action) => tokensOf(action).includes("lookup"));
}

export async function renderForCluster(
  workspace: Workspace,
  loaded: LoadedProject,
  options: HelmOptions,
): Promise<SourceFile[]> {
  const { root, project, discovery, settings } = loaded;
  const { registry, files } = project.environment;
  const apis = registry.hosts.flatMap(({ manifests }) => manifests ?? []);
  const templates = [...discovery.files]
    .filter((path) => path.includes("/templates/", root.length))
    .map((path) => files.read(path));
  const asking = templates.find(({ path, text }) => project.checks(path) && callsLookup(text));
  if (asking) {
    throw new UsageError(
      `${relativePath(workspace.cwd, asking.path)} calls lookup, so only the cluster knows what it holds; pipe in the output of "helm template --dry-run=server" and give - as the path`,
    );
  }
  const configured = settings.config.helm?.apiVersions ?? {};
  const asked = new Set(templates.flatMap(({ text }) => [...text.matchAll(ASKED_API)].map(([, api = ""]) => api)));
  const present = apisOfCluster(loaded);
  const render = (apiVersions: string[]): Promise<SourceFile[]> =>
    workspace.renderChart(root, { ...options, apiVersions }, workspace.cwd);
  const rendered = await render(present);
  const ourPartOf = (output: readonly SourceFile[]): string =>
    output
      .flatMap(({ text }) => text.split(/^---$/m))
      .filter((document) => apis.some(({ group }) => document.includes(`${group}/v`)))
      .join("");
  const unknown = [...asked].filter((api) => !present.includes(api) && !Object.hasOwn(configured, api));
  if (unknown.length > 0 && ourPartOf(await render([...present, ...unknown])) !== ourPartOf(rendered)) {
    throw new UsageError(
      `what the chart ${relativePath(workspace.cwd, root)} installs depends on whether the cluster has ${listOf(unknown)}; set each to true or false under helm.apiVersions in ${CONFIG_FILE}`,
    );
  }
  return rendered;
}

/** Those of our hosts, with what the configuration adds and takes away. */
export function apisOfCluster({ project, settings }: LoadedProject): string[] {
  const configured = settings.config.helm?.apiVersions ?? {};
  const apis = project.environment.registry.hosts.flatMap(({ manifests }) => manifests ?? []);
  const common = apis.filter(({ isRare }) => !isRare).flatMap(namesOf);
  return [...new Set([...common, ...Object.keys(configured)])].filter((api) => configured[api] ?? true);
}

/** As `.Capabilities.APIVersions` lists them. */
function namesOf({ group, version, readers, otherKinds = [] }: ManifestApi): string[] {
  return [`${group}/${version}`, ...[...readers.keys(), ...otherKinds].map((kind) => `${group}/${version}/${kind}`)];
}
