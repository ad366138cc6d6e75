// Adds what an import needs to the files that configure a project, and keeps the rest of each as it was written.

import { CONFIG_FILE } from "@adl/model";
import { entriesOf, lineBreakOf, nodeAt, parseYamlDocument } from "@adl/parser";
import type { FileSystem } from "../../files/file-system.ts";
import { encodeSource, readSourceFile } from "../../files/read.ts";

/** Sets a key of a JSON file, or of the object that the file has `under` another. */
export function addSetting(files: FileSystem, path: string, key: string, value: unknown, under?: string): void {
  const file = readSourceFile(files, path);
  const text = file.text || "{}\n";
  const { root } = parseYamlDocument(text.replaceAll("\t", " "));
  const object = under === undefined ? root : nodeAt(root, under);
  if (!object) {
    if (under !== undefined) addSetting(files, path, under, { [key]: value });
    return;
  }
  const at = text.indexOf("{", object.start) + 1;
  const isEmpty = entriesOf(object).length === 0;
  const gap = isEmpty ? `${lineBreakOf(text)}  ` : (/^\s*/.exec(text.slice(at))?.[0] ?? "");
  const entry = `${gap}"${key}": ${JSON.stringify(value, undefined, 1).replace(/\n ?/g, " ")}${isEmpty ? lineBreakOf(text) : ","}`;
  files.replaceFile(path, encodeSource(file, text.slice(0, at) + entry + text.slice(at)));
}

/** Helm stores every file of a chart with each release, in a Secret that holds 1 MiB. */
export function keepFromHelm(
  files: FileSystem,
  before: FileSystem,
  chart: string,
  isRead: (folder: string) => boolean,
): void {
  const file = readSourceFile(files, `${chart}/.helmignore`);
  if (file.text.includes(CONFIG_FILE)) return;
  // Where templates read a folder, they must go on finding what they did, and nothing more.
  const patternsOf = (folder: string): string[] =>
    isRead(folder) && before.stat(`${chart}/${folder}`)
      ? files
          .list(`${chart}/${folder}`)
          .flatMap(({ name }) => (before.stat(`${chart}/${folder}/${name}`) ? [] : `/${folder}/${name}`))
      : [`/${folder}/*.adl`];
  const folders = ["modules", "skills", "fragments"].filter((folder) => files.stat(`${chart}/${folder}`));
  const patterns = [...folders.flatMap(patternsOf), CONFIG_FILE, ".adl-build.json", "node_modules/"];
  const lines = ["# Helm needs only what adl build makes of these.", ...patterns, ""];
  files.replaceFile(
    file.path,
    encodeSource(file, file.text + [...(/[^\n]$/.test(file.text) ? [""] : []), ...lines].join(lineBreakOf(file.text))),
  );
}
