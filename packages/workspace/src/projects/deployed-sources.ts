// A chart decides whether each source is installed, and under which name and metadata. The source decides the text, so
// it takes the place of what Helm has rendered from its copy, which may be older.

import type { Project } from "@adl/checker";
import { CREW_LABEL, type Deployment, type Resource, type SourceFile } from "@adl/model";
import { entriesOf, entryOf, mayEqual, parseYamlStream, scalarAt, type YamlMap } from "@adl/parser";
import { writtenPathOf } from "../files/helm.ts";

const KINDS: Readonly<Record<string, string>> = { Skill: "skill", PromptModule: "module" };

export class DeployedSources {
  /** A source is off until its copy has been seen rendered. */
  readonly deployments = new Map<string, Deployment | undefined>();
  private readonly sources: ReadonlyMap<string, Resource>;

  constructor(private readonly project: Project) {
    const sources = project.resources.filter(({ format }) => format !== "manifest");
    this.sources = new Map(sources.map((source) => [`${source.kind}/${source.name}`, source]));
    for (const copy of project.resources) {
      const source = this.sourceOf(copy);
      if (source && !this.isPlainCopy(copy)) this.deployments.set(source.file.path, undefined);
    }
  }

  /** It has its source, and Helm would add nothing to it. */
  isPlainCopy(copy: Resource): boolean {
    return copy.kind === "unknown" && copy.copy?.form === "manifest" && this.sourceOf(copy) !== undefined;
  }

  /** Takes the copies out of a rendered file, and notes how each is deployed. */
  withoutCopies(file: SourceFile): SourceFile {
    const written = this.project.summaryOf(writtenPathOf(file))?.resources ?? [];
    if (!written.some((each) => this.sourceOf(each))) return file;
    const others = [...parseYamlStream(file.text, undefined)].filter(({ root }) => {
      const [kind, name = ""] = [KINDS[scalarAt(root, "kind")?.text ?? ""], scalarAt(root, "metadata", "name")?.text];
      // Of the names that Helm could have made this one from, the one with most letters is the likeliest.
      const [copy] = written
        .filter((each) => (each.kind === "unknown" ? each.mayBe : each.kind) === kind && mayEqual(each.name, name))
        .sort((a, b) => Number(b.name === name) - Number(a.name === name) || b.name.length - a.name.length);
      const path = copy && this.sourceOf(copy)?.file.path;
      if (path !== undefined && root?.kind === "map" && this.deployments.has(path))
        this.deployments.set(path, deploymentOf(name, file, root));
      return path === undefined;
    });
    return { ...file, text: others.map(({ text }) => text).join("") };
  }

  private sourceOf(resource: Resource): Resource | undefined {
    const copy = resource.kind === "unknown" ? resource.copy : undefined;
    return copy && this.sources.get(`${copy.kind}/${copy.name}`);
  }
}

function deploymentOf(name: string, file: SourceFile, document: YamlMap): Deployment {
  const [crew, spec] = [scalarAt(document, "metadata", "labels", CREW_LABEL)?.text, entryOf(document, "spec")];
  const entries = entriesOf(spec?.value).filter(({ key }) => !["description", "order", "content"].includes(key.text));
  const rest = document.entries.flatMap((entry) =>
    entry !== spec ? entry : entries.length > 0 ? { ...spec, value: { ...document, entries } } : [],
  );
  return {
    name,
    namespace: scalarAt(document, "metadata", "namespace")?.text,
    crew: crew ? { text: crew, start: 0, end: 0 } : undefined,
    deployed: { file, document: { ...document, entries: rest } },
  };
}
