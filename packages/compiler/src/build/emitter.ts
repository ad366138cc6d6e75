import {
  addTo,
  areSameBytes,
  listOf,
  utf8,
  type BuildOptions,
  type Bundle,
  type CrewModel,
  type Emitter,
  type Location,
  type Problem,
  type Skill,
} from "@adl/model";

export interface OutputFile {
  /** From the output folder, with `/`. */
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly executable: boolean;
  /** The crews that it is made from: one, unless it is an index of them all. */
  readonly crews: readonly string[];
}

const NO_BUNDLE: Bundle = { files: [], skipped: [], escaping: [] };
const MOST_SUBJECTS = 40;

export class BuildEmitter implements Emitter {
  readonly files = new Map<string, OutputFile>();
  readonly problems: Problem[] = [];
  private readonly subjects = new Map<string, Set<string>>();
  private readonly clashes = new Set<string>();

  constructor(readonly options: BuildOptions) {}

  get isEmpty(): boolean {
    return this.files.size === 0;
  }

  get notes(): string[] {
    return [...this.subjects].map(([note, about]) =>
      about.has("") ? note : `${note}: ${listOf([...about], "and", MOST_SUBJECTS)}`,
    );
  }

  bundleOf(skill: Skill): Bundle {
    return skill.format === "skill-md" ? this.options.bundleOf(skill) : NO_BUNDLE;
  }

  agentsOf({ agents }: CrewModel): CrewModel["agents"] {
    return agents.filter(({ name }) => name === (this.options.agent ?? name));
  }

  file(from: CrewModel | readonly CrewModel[], path: string, content: string | Uint8Array, executable = false): void {
    const crews = "name" in from ? [from.name] : [...new Set(from.map(({ name }) => name))];
    const bytes = typeof content === "string" ? utf8(content) : content;
    const earlier = this.files.get(path);
    if (!isSafePath(path)) this.fail(undefined, `${JSON.stringify(path)} cannot be a path in the output`);
    else if (!earlier) this.files.set(path, { path, bytes, executable, crews });
    else if (earlier.crews.join() !== crews.join() || !areSameBytes(earlier.bytes, bytes))
      this.clash(path, earlier.crews.join(), crews.join());
  }

  note(note: string, subject = ""): void {
    addTo(this.subjects, note, subject);
  }

  fail(at: Location | undefined, message: string, help?: string): void {
    this.problems.push({ at, message, help });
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

/** Whether a path stays below the folder that it starts from, on every platform. */
export function isSafePath(path: string): boolean {
  return !/(?:^|\/)\.{0,2}(?:\/|$)|[\\\0]/.test(path);
}
