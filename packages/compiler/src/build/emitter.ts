import {
  compareText,
  listOf,
  type ArchiveEntry,
  type BuildOptions,
  type Bundle,
  type CrewModel,
  type Emitter,
  type Location,
  type OutputIndex,
  type Problem,
  type Skill,
} from "@adl/model";
import { addTo, getOrCompute, utf8 } from "@adl/util";
import { OutputPaths } from "./output-paths.ts";
import type { SecretGate } from "./secret-gate.ts";

export interface OutputFile {
  /** From the output folder, with `/`. */
  readonly path: string;
  readonly read: () => Uint8Array;
  /** SHA-256, in hexadecimal. */
  readonly hash: string;
  readonly executable: boolean;
  /** The crews that it is made from. */
  readonly crews: readonly CrewModel[];
  /** Its parts, if it is an index. */
  readonly index?: OutputIndex | undefined;
}

/** `items` has the text of each by its key. */
export function indexText(head: string, items: ReadonlyMap<string, string>, tail: string): string {
  const ordered = [...items].sort(([a], [b]) => compareText(a, b));
  return head + ordered.map(([, text]) => text).join("") + tail;
}

const NO_BUNDLE: Bundle = { files: [], skipped: [], escaping: [] };
/** A note lists subjects until they are this long, so that a report fits on a screen. */
const SUBJECTS_LENGTH = 100;

export class BuildEmitter implements Emitter {
  readonly files = new Map<string, OutputFile>();
  readonly problems: Problem[] = [];
  private readonly subjects = new Map<string, Set<string>>();
  private readonly paths = new OutputPaths();
  private readonly clashes = new Set<string>();
  private readonly lists = new Map<CrewModel, readonly CrewModel[]>();

  constructor(
    readonly options: BuildOptions,
    private readonly gate: SecretGate,
  ) {}

  get isEmpty(): boolean {
    return this.files.size === 0;
  }

  get notes(): string[] {
    return [...this.subjects].map(([note, about]) => {
      let length = 0;
      const fitting = [...about].filter((subject) => (length += subject.length + 2) <= SUBJECTS_LENGTH).length;
      const most = this.options.allNotes ? Infinity : Math.max(fitting, 1) + 1;
      return about.has("") ? note : `${note}: ${listOf([...about], "and", most)}`;
    });
  }

  bundleOf(skill: Skill): Bundle {
    return skill.hasFolder ? this.options.bundleOf(skill) : NO_BUNDLE;
  }

  agentsOf({ agents }: CrewModel): CrewModel["agents"] {
    return agents.filter(({ name }) => this.options.agents?.has(name) ?? true);
  }

  file(from: CrewModel | readonly CrewModel[], path: string, content: string | Uint8Array, executable = false): void {
    const bytes = typeof content === "string" ? utf8(content) : content;
    this.gate.search(path, bytes);
    this.add(path, bytes, executable, "name" in from ? this.alone(from) : from);
  }

  archive(from: CrewModel, path: string, bytes: Uint8Array, entries: readonly ArchiveEntry[]): void {
    this.gate.search(path, bytes, entries);
    this.add(path, bytes, false, this.alone(from));
  }

  index(path: string, index: OutputIndex): void {
    const { head, items, tail } = index;
    if (items.length === 0) return;
    const crews = [...new Set(items.map(({ crew }) => crew))];
    const bytes = utf8(indexText(head, new Map(items.map(({ key, text }) => [key, text])), tail));
    this.gate.search(path, bytes);
    this.add(path, bytes, false, crews, index);
  }

  note(note: string, subject = ""): void {
    addTo(this.subjects, note, subject);
  }

  fail(at: Location | undefined, message: string, help?: string): void {
    this.problems.push({ at, message, help });
  }

  /** One list for all of a crew's files. */
  private alone(crew: CrewModel): readonly CrewModel[] {
    return getOrCompute(this.lists, crew, () => [crew]);
  }

  private add(
    path: string,
    bytes: Uint8Array,
    executable: boolean,
    crews: readonly CrewModel[],
    index?: OutputIndex,
  ): void {
    const { digest, keep = inMemory } = this.options;
    const file = { path, read: keep(bytes), hash: digest(bytes), executable, crews, index };
    const earlier = this.files.get(path);
    const fault = earlier ? undefined : this.paths.add(path);
    if (fault !== undefined) this.fail(undefined, fault, "rename the crew, skill, agent or file that it comes from");
    else if (!earlier) this.files.set(path, file);
    else if (namesOf(earlier.crews) !== namesOf(crews) || earlier.hash !== file.hash)
      this.clash(path, namesOf(earlier.crews), namesOf(crews));
    else this.files.set(path, { ...file, crews: [...new Set([...earlier.crews, ...crews])] });
  }

  private clash(path: string, first: string, second: string): void {
    if (this.clashes.has(`${first} ${second}`)) return;
    this.clashes.add(`${first} ${second}`);
    const named = (crew: string): string => (crew === "" ? "what has no crew" : `the crew ${crew}`);
    if (first === second) {
      const message = `two namespaces or projects would both write ${path} for ${named(first)}`;
      this.fail(undefined, message, "choose one with a narrower path or --namespace, and give each its own -o");
    } else {
      const message = `${named(first)} and ${named(second)} would both write ${path}`;
      this.fail(undefined, message, "choose one with --crew, and give each its own -o");
    }
  }
}

function inMemory(bytes: Uint8Array): () => Uint8Array {
  return () => bytes;
}

function namesOf(crews: readonly CrewModel[]): string {
  return [...new Set(crews.map(({ name }) => name))].join();
}
