// Reads and writes a project's adl-review.json.

import { BrokenRecord, formatRecord, parseRecord, REVIEW_FILE, type ReviewRecord } from "@adl/checker";
import { reasonOf, UsageError } from "../../files/errors.ts";
import { childOf, relativePath } from "../../files/paths.ts";
import { readSourceFile } from "../../files/read.ts";
import type { Workspace } from "../../projects/workspace.ts";

export class RecordFile {
  readonly path: string;
  /** From the working directory. */
  readonly name: string;

  constructor(
    private readonly workspace: Workspace,
    root: string,
  ) {
    this.path = childOf(root, REVIEW_FILE);
    this.name = relativePath(workspace.cwd, this.path);
  }

  get exists(): boolean {
    return this.workspace.fileSystem.lstat(this.path) !== undefined;
  }

  read(): ReviewRecord {
    const { fileSystem, repositories } = this.workspace;
    if (!this.exists && repositories.isNotCheckedOut(this.path))
      throw new UsageError(`${this.name} is not checked out`);
    try {
      return this.exists
        ? parseRecord(readSourceFile(fileSystem, this.path))
        : { reviewed: new Map(), findings: new Map() };
    } catch (error) {
      throw error instanceof BrokenRecord ? new UsageError(`${this.name} ${error.message}`) : error;
    }
  }

  /** It is read again first, since someone may have dismissed a finding while a model was thinking. */
  update(change: (record: ReviewRecord) => void): void {
    const record = this.read();
    const before = formatRecord(record);
    change(record);
    const after = formatRecord(record);
    try {
      if (after !== before) this.workspace.fileSystem.replaceFile(this.path, after);
    } catch (error) {
      throw new UsageError(`cannot write ${this.name}: ${reasonOf(error)}`);
    }
  }
}
