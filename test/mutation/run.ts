import { sourceOf } from "@adl/model";
import { LineIndex } from "@adl/parser";
import { Workspace } from "@adl/workspace";
import { mutantsOf } from "./mutations.ts";

/** Plants each mistake in a project in turn, and gives how many of each kind there were and which went unreported. */
export function plantMistakes(folder: string, configPath?: string) {
  const [{ project, paths }] = new Workspace({ cwd: folder, configPath, isIncremental: true }).select(["."]);
  const tools = new Set(project.environment.catalogue.names);
  const planted: Record<string, number> = {};
  const missed: string[] = [];
  for (const [seed, path] of paths.entries()) {
    const { file } = project.summaryOf(path)!;
    for (const { kind, lines, line, rules } of mutantsOf(file.text, seed, tools)) {
      const text = lines.join("\n");
      project.setFile(sourceOf(path, text));
      const index = new LineIndex(text);
      const isFound = project
        .diagnosticsOf(path)
        .some(({ rule, start }) => rules.includes(rule.id) && index.positionAt(start).line === line);
      planted[kind] = (planted[kind] ?? 0) + 1;
      if (!isFound)
        missed.push(`${kind}: ${path.slice(folder.length + 1)}:${line}: ${lines[line - 1].trim().slice(0, 150)}`);
    }
    project.setFile(file);
  }
  return { planted, missed, total: Object.values(planted).reduce((a, b) => a + b, 0) };
}
