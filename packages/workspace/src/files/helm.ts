import { execFile } from "node:child_process";
import { sourceOf, type SourceFile } from "@adl/model";
import { nodeAt, parseYamlDocument, scalarAt } from "@adl/parser";
import { appendTo } from "@adl/util";
import { errorCode, reasonOf, UsageError } from "./errors.ts";
import { childOf, relativePath } from "./paths.ts";

export interface HelmOptions {
  /** Absolute paths. */
  readonly values?: readonly string[] | undefined;
  readonly set?: readonly string[] | undefined;
  readonly namespace?: string | undefined;
  readonly release?: string | undefined;
  /** What the cluster offers, such as `kubemoot.ai/v1alpha1/Skill`. */
  readonly apiVersions?: readonly string[] | undefined;
  readonly kubeVersion?: string | undefined;
  /** Ends Helm. */
  readonly signal?: AbortSignal;
}

export const HELM_INSTALL_PAGE = "https://helm.sh/docs/intro/install/";

export class HelmError extends UsageError {
  constructor(
    message: string,
    /** What Helm said. Nothing if there is no Helm. */
    readonly output?: string,
  ) {
    super(message);
  }
}

/** Used when none is given. Left to itself, Helm would take the namespace of the user's current context. */
export const DEFAULT_NAMESPACE = "default";

const RENDERED = " (rendered)";
const DOCUMENT_HEAD = /^---\r?\n# Source: [^/\n]*\/(.*)\r?\n/m;

/** The documents that Helm or kustomize has made of a file. */
export function renderedFrom(path: string, documents: readonly string[]): SourceFile {
  return sourceOf(path + RENDERED, documents.join("---\n"), "rendered");
}

/** The path of the template that a file was rendered from, or else the file's own. */
export function writtenPathOf({ path, origin }: SourceFile): string {
  return origin === "rendered" ? path.slice(0, -RENDERED.length) : path;
}

/** Gives one file for each template of a chart. Messages name the chart relative to `cwd`. */
export type ChartRenderer = (chart: string, options: HelmOptions, cwd: string) => Promise<SourceFile[]>;

/** Runs the user's `helm template`, which reads the chart from the disk. */
export async function renderWithHelm(chart: string, options: HelmOptions, cwd: string): Promise<SourceFile[]> {
  const { values = [], set = [], namespace = DEFAULT_NAMESPACE, release = "release-name" } = options;
  const flags = [...values.map((file) => `--values=${csvField(file)}`), ...set.map((value) => `--set=${value}`)];
  flags.push(...(options.apiVersions ?? []).map((api) => `--api-versions=${csvField(api)}`));
  if (options.kubeVersion !== undefined) flags.push(`--kube-version=${options.kubeVersion}`);
  const output = await runHelm(
    ["template", `--namespace=${namespace}`, ...flags, "--", release, chart],
    relativePath(cwd, chart),
    options.signal,
  );
  const documents = new Map<string, string[]>();
  const [, ...parts] = output.split(DOCUMENT_HEAD);
  for (let at = 0; at < parts.length; at += 2)
    if (staysInstalled(parts[at + 1] ?? "")) appendTo(documents, parts[at] ?? "", parts[at + 1] ?? "");
  return [...documents].map(([template, texts]) => renderedFrom(childOf(chart, template), texts));
}

/** `helm template` prints every hook. An install leaves only its own, and only those that it does not delete again. */
function staysInstalled(document: string): boolean {
  if (!document.includes("helm.sh/hook")) return true;
  const annotations = nodeAt(parseYamlDocument(document).root, "metadata", "annotations");
  const events = scalarAt(annotations, "helm.sh/hook")?.text;
  const policy = scalarAt(annotations, "helm.sh/hook-delete-policy")?.text ?? "";
  return events === undefined || (/\b(?:pre|post)-install\b/i.test(events) && !/hook-succeeded/i.test(policy));
}

/** Helm splits the value of this flag at commas. */
function csvField(text: string): string {
  return /[,"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function runHelm(args: readonly string[], chart: string, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile("helm", args, { maxBuffer: 2 ** 29 - 64, signal, killSignal: "SIGKILL" }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (errorCode(error) === "ENOENT") {
        const advice = `install it (${HELM_INSTALL_PAGE}), or pipe in the rendered manifests and give - as the path`;
        reject(new HelmError(`the chart ${chart} must be rendered, but helm is not on the PATH; ${advice}`));
      } else {
        const advice = "fix the chart, or give the values that it needs with -f or --set";
        const output = stderr.trim() || reasonOf(error);
        reject(new HelmError(`helm template failed on the chart ${chart}; ${advice}\n${output}`, output));
      }
    }).stdin?.end();
  });
}

/** What a trimmed line of a values file has besides the words that Helm prints: a key, and quotes. */
export const AROUND_VALUE = /^(?:- )?(?:[\w.-]+:(?: [|>][+-]?$| |$))?["']?|["']$/g;
