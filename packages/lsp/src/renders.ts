// The charts that the user has asked to render. Helm reads the disk, so each is rendered again when that changes.

import { isWithin } from "@adl/model";
import { absolutePath, renderSelection, UsageError, type LoadedProject } from "@adl/workspace";
import { savedWorkspace } from "./helm.ts";
import { Rendering } from "./rendering.ts";

/** A save or a checkout is reported in several steps. */
const QUIET_MS = 150;

interface Chart {
  rendering: Rendering | undefined;
  /** Counts the runs of Helm, so that a slow one cannot replace the result of a later one. */
  runs: number;
  timer?: NodeJS.Timeout;
  background?: AbortController;
}

export interface RenderContext {
  /** The projects, once they have taken in every change. */
  readonly settledProjects: () => Promise<readonly LoadedProject[]>;
  readonly isUnsaved: (matches: (path: string) => boolean) => boolean;
  readonly onChange: () => void;
  readonly onError: (error: unknown) => void;
}

export class Renders {
  /** By root, since a project may be loaded again. */
  private readonly charts = new Map<string, Chart>();

  constructor(private readonly context: RenderContext) {}

  /** Nothing while a part of the chart has changes that Helm has not seen. */
  of(loaded: LoadedProject): Rendering | undefined {
    const rendering = this.charts.get(loaded.root)?.rendering;
    return rendering && !this.context.isUnsaved((path) => isPartOf(loaded, path)) ? rendering : undefined;
  }

  async render(loaded: LoadedProject, signal: AbortSignal): Promise<void> {
    const chart = this.charts.get(loaded.root) ?? { rendering: undefined, runs: 0 };
    const run = ++chart.runs;
    let rendering: Rendering | undefined;
    try {
      const selection = { loaded, project: loaded.project, paths: [] };
      const { unrendered, project } = await renderSelection(savedWorkspace(loaded.root, signal), selection);
      if (!unrendered) throw new UsageError("This file is not in a chart that has templates to render.");
      rendering = new Rendering(project);
      this.charts.set(loaded.root, chart);
    } finally {
      if (!signal.aborted && (run === chart.runs || !chart.rendering)) chart.rendering = rendering;
      this.context.onChange();
    }
  }

  /** `wasEdited`: the user has seen the file unrendered, and the old rendering must not come back in between. */
  diskChanged(projects: readonly LoadedProject[], paths: readonly string[], wasEdited: boolean): void {
    for (const loaded of projects) {
      const chart = this.charts.get(loaded.root);
      if (!chart) continue;
      const touchesPart = paths.some((path) => isPartOf(loaded, path));
      // A template can read any file of its chart.
      const mayMatter = (path: string): boolean =>
        (isWithin(loaded.root, path) && !path.includes("/.git/")) || loaded.settings.inputs.includes(path);
      if (!touchesPart && !paths.some(mayMatter)) continue;
      if (touchesPart && wasEdited) chart.rendering = undefined;
      clearTimeout(chart.timer);
      chart.timer = setTimeout(() => void this.renderAgain(loaded.root, chart), QUIET_MS);
    }
  }

  private async renderAgain(root: string, chart: Chart): Promise<void> {
    chart.background?.abort();
    const { signal } = (chart.background = new AbortController());
    try {
      const loaded = (await this.context.settledProjects()).find((each) => each.root === root);
      if (loaded) await this.render(loaded, signal);
    } catch (error) {
      // The chart then shows as unrendered, and rendering it on request says why.
      if (!(error instanceof UsageError)) this.context.onError(error);
    }
  }
}

function isPartOf({ root, project, settings }: LoadedProject, path: string): boolean {
  const values = [settings.config.helm?.values ?? []].flat().map((file) => absolutePath(settings.folder ?? root, file));
  const own = ["templates", "charts", "Chart.yaml", "values.yaml"].map((name) => `${root}/${name}`);
  return project.summaryOf(path) !== undefined || [...own, ...values].some((part) => isWithin(part, path));
}
