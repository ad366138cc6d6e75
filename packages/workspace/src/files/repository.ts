// What git knows of a checkout: what it ignores, tracks and has not checked out. `adl check` and the editor ask this of
// repositories that nobody has vouched for, so it is all asked with `ls-files`, which runs no filter and no hook.

import { folderOf, isWithin } from "@adl/model";
import { getOrCompute } from "@adl/util";
import { UsageError } from "./errors.ts";
import { resolvedPath, type FileSystem, type Repository, type TrackedFile } from "./file-system.ts";
import { entriesIn, GitError, OFFLINE, runGit, typeOfMode } from "./git.ts";
import { absolutePath, ancestorsOf, childOf, relativePath } from "./paths.ts";
import { readSourceFile } from "./read.ts";

/** After this many parts of a repository, one listing of it all is quicker than one for each. */
const MOST_SCOPES = 2;

/** Starts git at the first question of each kind, and keeps the answer. */
export class GitRepository implements Repository {
  private readonly scopes: string[] = [];
  private readonly ignored = new Set<string>();
  private tracked: Map<string, TrackedFile | undefined> | undefined;
  private failure: GitError | undefined;

  constructor(private readonly top: string) {}

  ignores(path: string, scope: string): boolean {
    if (!this.scopes.some((listed) => isWithin(listed, path) || isWithin(path, listed)))
      this.listIgnored(this.scopes.length < MOST_SCOPES && isWithin(scope, path) ? scope : this.top);
    // On macOS, git composes the accents that the disk keeps apart.
    return this.ignored.has(path.normalize());
  }

  tracks(path: string): boolean {
    return (this.tracked ??= this.listTracked()).has(path.normalize());
  }

  trackedFile(path: string): TrackedFile | undefined {
    return (this.tracked ??= this.listTracked()).get(path.normalize());
  }

  private listIgnored(scope: string): void {
    // Given only a path inside an ignored folder, some versions of git fail.
    const paths = scope === this.top ? [] : [relativePath(this.top, scope), ".gitignore"];
    const names = this.list("--others", "--ignored", "--exclude-standard", "--directory", "--", ...paths);
    // A folder that is listed with its files is not ignored itself, and may get a file that counts.
    for (const [at, name] of names.entries())
      if (!name.endsWith("/") || !names[at + 1]?.startsWith(name)) this.ignored.add(this.pathOf(name));
    this.scopes.push(scope);
  }

  /** Folders are there too, with no value. */
  private listTracked(): Map<string, TrackedFile | undefined> {
    const tracked = new Map<string, TrackedFile | undefined>();
    for (const entry of this.list("-t", "--stage")) {
      const path = this.pathOf(entry.slice(entry.indexOf("\t") + 1));
      tracked.set(path, { type: typeOfMode(entry.slice(2, 8)), isSkipped: entry.startsWith("S") });
      for (let at = folderOf(path); !tracked.has(at); at = folderOf(at)) tracked.set(at, undefined);
    }
    return tracked;
  }

  private pathOf(name: string): string {
    return childOf(this.top, name.replace(/\/$/, "")).normalize();
  }

  private list(...args: string[]): string[] {
    if (this.failure) throw this.failure;
    // Named outright, the repository cannot be one further up, and its configuration cannot move the working tree.
    const env = { ...OFFLINE, GIT_DIR: childOf(this.top, ".git"), GIT_WORK_TREE: this.top };
    try {
      return entriesIn(runGit(this.top, ["ls-files", "-z", ...args], { env }));
    } catch (error) {
      if (error instanceof GitError) this.failure = error;
      throw error;
    }
  }
}

export interface RepositoryOptions {
  /** Is told what limits a result without stopping the command, such as a missing git. */
  readonly warn?: ((message: string) => void) | undefined;
  /** For an editor, which must go on: a repository that git cannot read is only a warning, and then tracks nothing. */
  readonly outlastsDamage?: boolean;
}

/** The repositories in a file system, each asked once. Where there is none, or no git, nothing is tracked. */
export class Repositories {
  private readonly tops = new Map<string, string | undefined>();
  private readonly opened = new Map<string, Repository | undefined>();
  private readonly reported = new Set<string>();

  constructor(
    readonly fileSystem: FileSystem,
    private readonly options: RepositoryOptions = {},
  ) {}

  /** The top of the working tree that a folder is in. */
  topOf(folder: string): string | undefined {
    return getOrCompute(this.tops, folder, () => {
      if (this.fileSystem.stat(childOf(folder, ".git"))) return folder;
      const parent = absolutePath(folder, "..");
      return parent === folder ? undefined : this.topOf(parent);
    });
  }

  /** `path` and `scope` hold no link. */
  ignores(top: string, path: string, scope: string): boolean {
    return this.ask(top, (repository) => repository.ignores(path, scope)) ?? false;
  }

  /** For a path that a pattern ignores. Either guess would be wrong, so a repository that cannot say is reported. */
  tracks(top: string, path: string): boolean {
    const onFailure = (error: GitError): void => this.report(top, error);
    return this.ask(top, (repository) => repository.tracks(path), onFailure) ?? false;
  }

  /** What git's index holds at a path. Its type has the run bit, even where the disk has none. */
  trackedFile(path: string): TrackedFile | undefined {
    const real = childOf(resolvedPath(this.fileSystem, folderOf(path)), relativePath(folderOf(path), path));
    const top = this.topOf(folderOf(real));
    return top === undefined ? undefined : this.ask(top, (repository) => repository.trackedFile(real));
  }

  /** Whether a path is missing only because a sparse checkout leaves it out, or its submodule is not checked out. */
  isNotCheckedOut(path: string): boolean {
    if (this.fileSystem.stat(path)) return false;
    if (this.trackedFile(path)?.isSkipped) return true;
    return [...ancestorsOf(folderOf(path))].some(
      (folder) => !this.fileSystem.stat(childOf(folder, ".git")) && this.trackedFile(folder)?.type === "submodule",
    );
  }

  private ask<Answer>(
    top: string,
    question: (repository: Repository) => Answer,
    onFailure?: (error: GitError) => void,
  ): Answer | undefined {
    const repository = getOrCompute(this.opened, top, () => this.fileSystem.repositoryAt?.(top));
    try {
      return repository && question(repository);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      onFailure?.(error);
      return undefined;
    }
  }

  private report(top: string, { message, output }: GitError): void {
    const index = childOf(gitFolderOf(this.fileSystem, top), "index");
    if (this.reported.has(top) || !this.fileSystem.stat(index)) return;
    const unknown = "so it is not known which ignored files git tracks";
    const warning =
      output === undefined
        ? `${message}; without it, tracked files that .gitignore lists are passed over`
        : `git cannot read ${index} (it is damaged) or its repository, ${unknown}; to make an index anew, remove it and run git reset; git says: ${output}`;
    if (output !== undefined && !this.options.outlastsDamage) throw new UsageError(warning);
    this.reported.add(top);
    this.options.warn?.(warning);
  }
}

/** In a submodule or a second working tree, .git is a file that names the folder. */
function gitFolderOf(fileSystem: FileSystem, top: string): string {
  const named = /^gitdir: (.*)/.exec(readSourceFile(fileSystem, childOf(top, ".git")).text)?.[1];
  return absolutePath(top, named ?? ".git");
}

/** Whether `git worktree add` made a folder, which then holds another branch of some repository. */
export function isSecondWorkingTree(fileSystem: FileSystem, folder: string): boolean {
  return fileSystem.stat(childOf(gitFolderOf(fileSystem, folder), "commondir")) !== undefined;
}
