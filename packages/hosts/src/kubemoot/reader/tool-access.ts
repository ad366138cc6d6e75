// What decides the tools of a Kubemoot Agent: its lists, and the variables of its pod that replace them.

import type { Located, Manifest, ReadContext } from "@adl/model";
import { isOpen, itemsOf, nodeAt, scalarAt, scalarsOf, sliceOf, valuesOf, type Span, type YamlNode } from "@adl/parser";
import { located } from "../../shared/documents/documents.ts";
import type { KubemootAgent } from "../runtime/agent.ts";
import { variableIn } from "../runtime/variables.ts";

type ToolAccess = Pick<
  KubemootAgent,
  "enabledTools" | "disabledTools" | "hasOpenTools" | "gatewayOff" | "workspaceAccess" | "catalogTools" | "undecided"
>;

/** A list of tools. `open` is where something that we cannot read may change it. */
interface ToolList {
  readonly names: readonly Located[];
  readonly open: Located | undefined;
}

const ENABLED = "KUBEMOOT_ENABLED_TOOLS";
const DISABLED = "KUBEMOOT_DISABLED_TOOLS";
const GATEWAY = "KUBEMOOT_GATEWAY_ENABLED";

const named = (text: string, { start, end }: Span): Located => ({ text, start, end });

/** Where Helm may add to a list of the spec. */
export function openPartOf({ root, spec }: Manifest, key: string): YamlNode | undefined {
  const values = valuesOf(spec, key);
  if (values.length === 0) return [nodeAt(root, "spec") ?? root].find(isOpen);
  return values.find((value) => isOpen(value) || itemsOf(value).some(isOpen));
}

export function readToolAccess(context: ReadContext, manifest: Manifest): ToolAccess {
  const { spec, base } = manifest;
  const isConditional = ({ start }: Span): boolean => context.branchAt(start) !== base.branch;
  const env = nodeAt(spec, "deployment", "env");

  /** Nothing if the value is decided elsewhere. Kubernetes puts another variable in place of `$(NAME)`. */
  const valueOf = (variable: YamlNode): Located | undefined => {
    const value = scalarAt(variable, "value");
    if (isConditional(variable) || nodeAt(variable, "valueFrom")?.kind === "map") return undefined;
    if (!value) return named("", variable);
    return value.templated || value.text.includes("$(") ? undefined : located(value);
  };

  const fieldList = (key: string): ToolList => {
    const open = openPartOf(manifest, key);
    return { names: valuesOf(spec, key).flatMap(scalarsOf).map(located), open: open && named(key, open) };
  };

  const replaced = (field: ToolList, name: string): ToolList => {
    const variable = variableIn(env, name);
    if (!variable) return field;
    const value = valueOf(variable);
    return value ? { names: namesIn(context, value), open: undefined } : { names: [], open: named(name, variable) };
  };

  const listed = fieldList("enabledTools");
  const enabled = replaced(listed, ENABLED);
  const disabled = replaced(fieldList("disabledTools"), DISABLED);
  const gateway = variableIn(env, GATEWAY);
  const gatewayValue = gateway && valueOf(gateway)?.text.trim().toLowerCase();
  const gatewayOff = gatewayValue === "false";
  const access = scalarAt(spec, "workspace", "access");
  const undecided = [
    enabled.open,
    disabled.open,
    gateway && !gatewayOff && gatewayValue !== "true" ? named(GATEWAY, gateway) : undefined,
    access?.templated ? named("workspace.access", access) : undefined,
    env && (isOpen(env) || itemsOf(env).some((variable) => isOpen(nodeAt(variable, "name"))))
      ? named("deployment.env", env)
      : undefined,
    // What a harness makes of these is its own affair.
    ...[ENABLED, DISABLED, GATEWAY].map((name) => {
      const variable = variableIn(nodeAt(spec, "harness", "env"), name);
      return variable && named(`${name} of its harness`, variable);
    }),
  ];
  return {
    catalogTools: listed.names,
    enabledTools: enabled.names,
    disabledTools: disabled.names,
    hasOpenTools: enabled.open !== undefined || (enabled.names.length > 0 && enabled.names.every(isConditional)),
    gatewayOff,
    workspaceAccess: access?.text,
    undecided: undecided.find((place) => place !== undefined),
  };
}

/** The names between the commas of a value, each with its own place where the file spells it out. */
function namesIn({ file }: ReadContext, value: Located): Located[] {
  const written = sliceOf(file.text, value);
  let from = 0;
  return (value.text.match(/[^,\s]+/g) ?? []).map((text) => {
    const at = written.indexOf(text, from);
    if (at < 0) return named(text, value);
    from = at + text.length;
    return { text, start: value.start + at, end: value.start + from };
  });
}
