import { HOLE, type Span, type YamlNode } from "@adl/parser";
import type { Located } from "../findings/source.ts";
import type { Agent, Format, ResourceBase, ResourceKind } from "../project/resources.ts";
import type { OwnFields, ReadContext } from "./reader.ts";

/** The common fields of a resource that is a whole file. */
export function fileResource(
  context: ReadContext,
  format: Format,
  name: Located,
  document?: YamlNode,
  crew?: Located,
): ResourceBase {
  const { file } = context;
  return {
    file,
    start: name.start,
    end: name.end,
    name: name.text,
    format,
    extent: { start: 0, end: file.text.length },
    namespace: undefined,
    crew,
    branch: undefined,
    document: context.kept(document),
  };
}

export function addUnknown(
  context: ReadContext,
  extent: Span,
  mayBe: ResourceKind | undefined,
  name = HOLE,
  isRemote = false,
): void {
  const base = fileResource(context, "manifest", { text: name, start: extent.start, end: extent.start });
  context.resources.push({
    ...base,
    extent: { start: extent.start, end: extent.end },
    kind: "unknown",
    mayBe,
    isRemote,
  });
}

const PLAIN_AGENT = {
  description: undefined,
  summaries: [],
  joinsCrew: false,
  role: undefined,
  body: undefined,
  promptFile: undefined,
  promptRefs: [],
  hasOpenRefs: false,
  configMaps: [],
  enabledTools: [],
  disabledTools: [],
  hasOpenTools: false,
  gatewayOff: false,
} as const;

/** Adds an agent with its host's own fields, and those of the shared shape that it has. */
export function addAgent<Own extends Agent>(
  context: ReadContext,
  base: ResourceBase,
  own: Omit<OwnFields<Own>, keyof typeof PLAIN_AGENT> &
    Partial<Pick<Agent, keyof typeof PLAIN_AGENT>> &
    Pick<Agent, "host">,
): void {
  context.add("agent", base, { ...PLAIN_AGENT, ...own });
}
