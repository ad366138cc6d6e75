import { fileNameOf } from "../model/paths.ts";

export type FileKind = "adl" | "manifests" | "skill-md" | "markdown-scenario" | "kiro" | "chart" | "helpers";

/** What a file may be, judged by its path below the project's parent folder. Others need not be opened. */
export function fileKindOf(path: string, root: string): FileKind | undefined {
  const name = fileNameOf(path);
  if (name === "SKILL.md") return "skill-md";
  const extension = name.slice(name.lastIndexOf(".") + 1);
  if (extension === "adl") return "adl";
  if ((extension === "md" || extension === "json") && path.includes("/.kiro/agents/")) {
    return name === "README.md" ? undefined : "kiro";
  }
  if (extension === "yaml" || extension === "yml" || extension === "json") {
    return name === "Chart.yaml" ? "chart" : "manifests";
  }
  if (extension === "md")
    return name !== "README.md" && isUnder("fitness", path, root) ? "markdown-scenario" : undefined;
  return extension === "tpl" && isUnder("templates", path, root) ? "helpers" : undefined;
}

/** Folders above the project's own say nothing about its files. */
export function isUnder(folder: string, path: string, root: string): boolean {
  return path.includes(`/${folder}/`, path.startsWith(root) ? root.lastIndexOf("/") : 0);
}
