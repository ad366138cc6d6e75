import type { CrewRow } from "@adl/lsp";
import {
  Disposable,
  EventEmitter,
  window,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  type Event,
  type TreeDataProvider,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { ask } from "./server.ts";

/** A large crew takes too long to list at every key. */
const TYPING_PAUSE_MS = 600;

const ICONS: Readonly<Record<CrewRow["kind"], string>> = {
  crew: "organization",
  agent: "hubot",
  module: "symbol-namespace",
  tool: "tools",
  skill: "lightbulb",
  missing: "warning",
};

/** The side bar's tree of crews, with their agents and skills. Each row leads to its source. */
export class CrewView implements TreeDataProvider<CrewRow>, Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly subscriptions: Disposable;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly client: LanguageClient,
    onDidChangeProjects: Event<void>,
  ) {
    this.subscriptions = Disposable.from(
      this.changed,
      window.registerTreeDataProvider("adl.crew", this),
      onDidChangeProjects(() => {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.changed.fire(), TYPING_PAUSE_MS);
      }),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  async getChildren(row?: CrewRow): Promise<CrewRow[]> {
    if (row && !row.hasChildren) return [];
    return this.client.isRunning() ? ask(this.client, "adl/crewRows", { parent: row?.id }) : [];
  }

  getTreeItem({ id, kind, label, detail, about, location, hasChildren, unrenderedChart }: CrewRow): TreeItem {
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    const item = new TreeItem(label, hasChildren ? (kind === "crew" ? Expanded : Collapsed) : None);
    const command = location && { title: "Open", command: "adl.open", arguments: [location] };
    return Object.assign(item, {
      id,
      description: detail,
      tooltip: about,
      iconPath: new ThemeIcon(ICONS[kind]),
      command,
      contextValue: unrenderedChart && "unrendered",
    });
  }
}
