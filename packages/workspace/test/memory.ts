import { readFileSync } from "node:fs";
import { MemoryFileSystem } from "../src/files/memory-file-system.ts";

type Texts = Record<string, string>;

/** Files in memory, read and written as text. */
export class Memory extends MemoryFileSystem {
  put(files: Texts) {
    for (const [path, text] of Object.entries(files)) {
      this.makeFolder(path.slice(0, path.lastIndexOf("/")));
      this.replaceFile(path, text);
    }
  }

  read(path: string) {
    return Buffer.from(this.readBytes(path)).toString();
  }

  edit(path: string, from: string, to: string) {
    this.put({ [path]: this.read(path).replaceAll(from, to) });
  }

  /** Every file below a folder but a build record, with its bytes as Latin-1 text. */
  tree(folder: string, prefix = ""): Texts {
    const entries = this.list(folder).flatMap(({ name, type }) => {
      if (type === "folder") return Object.entries(this.tree(`${folder}/${name}`, `${prefix}${name}/`));
      return name === ".adl-build.json"
        ? []
        : [[prefix + name, Buffer.from(this.readBytes(`${folder}/${name}`)).toString("latin1")]];
    });
    return Object.fromEntries(entries);
  }
}

/** The files of a project, with what adl 0.1.0 wrote for them. */
export function fixture(name: string) {
  return new Memory(JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8")));
}

export const skillSource = (name: string, body = `NEVER guess about ${name}`, crew = "ops") =>
  `---\nname: ${name}\ndescription: Diagnose failing ${name}.\ncrew: ${crew}\n---\n${body}\n`;

export const manifest = (kind: string, name: string, ...spec: string[]) =>
  `---\napiVersion: kubemoot.ai/v1alpha1\nkind: ${kind}\nmetadata: { name: ${name}, labels: { kubemoot.ai/crew: ops } }\nspec:\n${spec.map((line) => `  ${line}\n`).join("")}`;
