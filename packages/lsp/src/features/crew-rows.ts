// The tree of a workspace's crews. Only the rows that are asked for are measured.

import { placeKey, type Project } from "@adl/checker";
import {
  absentModules,
  fileNameOf,
  locationOf,
  modulesOf,
  printable,
  type Agent,
  type CrewModel,
  type Diagnostic,
  type Located,
  type Resource,
} from "@adl/model";
import { hasHole, HOLE, nodeAt, scalarsOf, sliceOf, touches, type Branch } from "@adl/parser";
import { getOrCompute } from "@adl/util";
import type { LoadedProject } from "@adl/workspace";
import { resourcesOf } from "../document.ts";
import { counted } from "../markup.ts";
import { toLocation, uriOf } from "../positions.ts";
import type { CrewRow } from "../protocol.ts";
import type { Rendering } from "../rendering.ts";
import { crewGroupsIn } from "./crews.ts";
import { isInTemplate, Sizes, type Measured } from "../sizes.ts";

interface Row {
  readonly kind: CrewRow["kind"];
  readonly label: string;
  readonly describe: () => Pick<CrewRow, "detail" | "about" | "location" | "unrenderedChart">;
  readonly children?: (() => Row[]) | undefined;
}

/** A project, with what Helm makes of it if that is known. */
export interface ShownProject {
  readonly loaded: LoadedProject;
  readonly rendering: Rendering | undefined;
  /** Tells it from the workspace's other projects, if there are any. */
  readonly place: string | undefined;
}

const DEPENDS = "depends on a value";

/** A row's id is the way to it from the top: each step is a kind and a label, numbered if it repeats. */
export function crewRows(projects: readonly ShownProject[], parent: string | undefined): CrewRow[] {
  const path = parent === undefined ? [] : (JSON.parse(parent) as string[]);
  let level = byStep(projects.flatMap((shown) => new ProjectRows(shown).crews()));
  for (const step of path) level = byStep(level.get(step)?.children?.() ?? []);
  return [...level].map(([step, { kind, label, describe, children }]) => {
    const { detail, about, ...rest } = describe();
    return {
      ...rest,
      id: JSON.stringify([...path, step]),
      kind,
      label: printable(label),
      detail: printable(detail),
      about: about && printable(about),
      hasChildren: children !== undefined,
    };
  });
}

function byStep(rows: readonly Row[]): Map<string, Row> {
  const counts = new Map<string, number>();
  return new Map(
    rows.map((row) => {
      const step = `${row.kind} ${row.label}`;
      counts.set(step, (counts.get(step) ?? 0) + 1);
      return [`${step} ${counts.get(step) ?? 1}`, row];
    }),
  );
}

function joined(separator: string, ...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

function conditionOf(branch: Branch | undefined): string | undefined {
  return branch && `Only in this branch: ${branch.condition.slice(1).replace(/\/(?=if|else|with|range)/g, " › ")}`;
}

class ProjectRows {
  private readonly written: Project;
  private readonly project: Project;
  private readonly sizes: Sizes;
  private readonly errors = new Map<string, Diagnostic[]>();

  constructor(private readonly shown: ShownProject) {
    this.written = shown.loaded.project;
    this.project = shown.rendering?.output ?? this.written;
    this.sizes = new Sizes(this.project);
  }

  crews(): Row[] {
    const groups = crewGroupsIn(this.project);
    const unreadable = this.unreadable();
    const isIn = ({ file, extent }: Resource, [{ name }]: [CrewModel, ...CrewModel[]]): boolean =>
      name !== "" && sliceOf(file.text, extent).includes(name);
    const homeOf = (resource: Resource): unknown => groups.find((group) => isIn(resource, group)) ?? groups[0];
    if (groups.length === 0) return unreadable.map((resource) => this.unreadableRow(resource));
    return groups.map((group) => {
      const hasNamesake = groups.some((other) => other !== group && other[0].name === group[0].name);
      return this.crewRow(
        group,
        unreadable.filter((each) => homeOf(each) === group),
        hasNamesake,
      );
    });
  }

  private crewRow(group: [CrewModel, ...CrewModel[]], unreadable: readonly Resource[], hasNamesake: boolean): Row {
    const { loaded, rendering, place } = this.shown;
    const [{ name, namespace }] = group;
    const agents = group.flatMap((crew) => [...crew.agents, ...crew.hosted]);
    const skills = group.flatMap((crew) => crew.skills);
    const members: Measured[] =
      agents.length + skills.length > 0 ? [...agents, ...skills] : group.flatMap((crew) => crew.modules);
    const resource = group.flatMap((crew) => crew.surroundings).find((each) => each.kind === "crew");
    const label = name === "" || hasHole(name) ? fileNameOf(loaded.root) : name;
    const isUnrendered = group
      .flatMap((crew) => [...crew.agents, ...crew.hosted, ...crew.skills, ...crew.modules])
      .some(isInTemplate);
    const counts = joined(
      ", ",
      agents.length > 0 && counted(agents.length, "agent"),
      skills.length > 0 && counted(skills.length, "skill"),
    );
    const state = rendering ? "rendered" : isUnrendered && "unrendered";
    return {
      kind: "crew",
      label,
      describe: () => ({
        detail: joined(" · ", place !== label && place, hasNamesake && namespace, state, counts),
        about: joined(
          "\n",
          resource?.description,
          isUnrendered && "Unrendered: every branch of the templates is shown.",
        ),
        location: resource && toLocation(this.origin(resource)),
        unrenderedChart: isUnrendered ? uriOf(loaded.root) : undefined,
      }),
      children: () => [
        ...unreadable.map((each) => this.unreadableRow(each)),
        ...members.map((member) => this.memberRow(member)),
      ],
    };
  }

  private origin(resource: Resource): Resource {
    return this.shown.rendering?.templateOf(this.written, resource) ?? resource;
  }

  /** The error that keeps a resource's document from being read. */
  private faultOf({ file, extent, kind }: Resource): Diagnostic | undefined {
    return getOrCompute(this.errors, file.path, () => this.written.diagnosticsOf(file.path, "error")).find(
      (found) => touches(extent, found.start) && (kind === "unknown" || found.ruleId === "invalid-yaml"),
    );
  }

  /** What may be a member, and would otherwise just be missing. */
  private unreadable(): Resource[] {
    const all = [...resourcesOf(this.written)].filter(
      (each) =>
        each.kind === "unknown" &&
        ["agent", "skill", "module", "crew"].includes(each.mayBe ?? "agent") &&
        this.faultOf(each),
    );
    return [...new Map(all.map((each) => [placeKey(each), each])).values()];
  }

  private unreadableRow(resource: Resource): Row {
    const { file, extent, name } = resource;
    const fault = this.faultOf(resource);
    const written = /^\s*name: *["']?([\w.-]+)/m.exec(sliceOf(file.text, extent))?.[1];
    return {
      kind: "missing",
      label: hasHole(name) ? (written ?? fileNameOf(file.path)) : name,
      describe: () => ({
        detail: `cannot be read: ${fault?.message ?? ""}`,
        about: fault?.message,
        location: toLocation(fault ?? resource),
      }),
    };
  }

  /** `branch` is the one that puts the member here. */
  private memberRow(member: Measured, branch = member.branch): Row {
    const about =
      member.kind === "skill" ? member.description.text : member.kind === "agent" ? member.description : undefined;
    const hasParts =
      member.kind === "agent" && (member.promptRefs.length + this.toolsOf(member).length > 0 || member.hasOpenTools);
    return {
      kind: member.kind,
      label: member.name,
      describe: () => {
        const size = this.sizes.of(member);
        const fault = this.faultOf(this.origin(member));
        return {
          detail: fault
            ? `has an error: ${fault.message}`
            : joined(" · ", (branch !== undefined || size?.isUnrendered) && DEPENDS, size?.tokens),
          about: joined(
            "\n",
            about,
            fault?.message,
            conditionOf(branch),
            size?.isUnrendered && "The count has every branch of the template.",
          ),
          location: toLocation(this.origin(member)),
        };
      },
      children: hasParts ? () => this.partRows(member) : undefined,
    };
  }

  /** An agent that is a file of its host's lists its tools in that host's own terms, such as `@server/tool`. */
  private toolsOf(agent: Agent): readonly Located[] {
    if (agent.format !== "agent-file") return agent.enabledTools;
    const [document] = this.written.syntaxOf(agent.file.path)?.syntax?.documents ?? [];
    const tools = nodeAt(document?.root, "tools");
    return tools?.kind === "scalar" ? [tools] : scalarsOf(tools);
  }

  /** An agent's modules in the order of its prompt, and then its tools. */
  private partRows(agent: Agent): Row[] {
    const { view, environment } = this.project;
    const origin = this.origin(agent);
    const ownBranchAt = (offset = agent.start): Branch | undefined => this.sizes.branchWithin(agent, offset);
    const asWritten =
      origin.kind === "agent" && origin !== agent ? [...origin.promptRefs, ...origin.enabledTools] : undefined;
    const listed = (kind: Row["kind"], item: Located, detail?: string, about?: string): Row => ({
      kind,
      label: item.text,
      describe: () => ({
        detail: joined(" · ", (ownBranchAt(item.start) !== undefined || hasHole(item.text)) && DEPENDS, detail),
        about: joined("\n", about, conditionOf(ownBranchAt(item.start))),
        location: toLocation(
          locationOf(origin.file, asWritten ? (asWritten.find(({ text }) => text === item.text) ?? origin) : item),
        ),
      }),
    });
    const tools = this.toolsOf(agent);
    const isOpen =
      isInTemplate(agent) &&
      agent.hasOpenTools &&
      tools.every(({ text, start }) => !hasHole(text) && !ownBranchAt(start));
    return [
      ...modulesOf(view, agent).map((module) => {
        const reference = agent.promptRefs.find(({ text }) => text === module.name);
        return this.memberRow(module, ownBranchAt(reference?.start) ?? module.branch);
      }),
      ...absentModules(view, agent).map((item) =>
        hasHole(item.text) ? listed("module", item) : listed("missing", item, "not in this project"),
      ),
      ...tools.map((item) => {
        const [tool] = environment.catalogue.named(item.text);
        return listed("tool", item, tool?.server, tool?.description);
      }),
      ...(isOpen ? [listed("tool", { ...agent, text: HOLE })] : []),
    ];
  }
}
