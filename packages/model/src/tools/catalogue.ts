import { SlipIndex } from "@adl/parser";
import { appendTo, asList, asRecord } from "@adl/util";

/** The part of JSON Schema that a tool call is checked against. Tool lists come from servers, so any key may be odd. */
export interface JsonSchema {
  readonly type?: unknown;
  readonly description?: unknown;
  readonly properties?: unknown;
  readonly required?: unknown;
  readonly items?: unknown;
  readonly enum?: unknown;
  readonly [keyword: string]: unknown;
}

export interface Tool {
  readonly name: string;
  readonly server: string;
  readonly description: string | undefined;
  /** Nothing for a tool that the configuration lists by name only. */
  readonly input: JsonSchema | undefined;
  readonly output?: JsonSchema | undefined;
  /** What its annotations say. Where they say nothing, MCP has a client assume that it destroys. */
  readonly risk: "harmless" | "destructive" | "unknown";
  /** Its `readOnlyHint`, if it has one. */
  readonly isReadOnly?: boolean | undefined;
}

/** Reads an MCP `tools/list` result, the JSON-RPC reply around one, or a bare list of tools or names. */
export function readToolList(server: string, data: unknown): Tool[] | undefined {
  const entries = Array.isArray(data) ? data : (asRecord(asRecord(data)?.result) ?? asRecord(data))?.tools;
  if (!Array.isArray(entries)) return undefined;
  const tools: Tool[] = [];
  for (const entry of asList(entries)) {
    const { name, description, inputSchema, outputSchema, annotations } = asRecord(entry) ?? { name: entry };
    if (typeof name !== "string") return undefined;
    tools.push({
      name,
      server,
      description: typeof description === "string" ? description : undefined,
      input: asRecord(inputSchema),
      output: asRecord(outputSchema),
      risk: riskOf(annotations),
      isReadOnly: [true, false].find((hint) => hint === asRecord(annotations)?.readOnlyHint),
    });
  }
  return tools;
}

function riskOf(annotations: unknown): Tool["risk"] {
  const { readOnlyHint, destructiveHint } = asRecord(annotations) ?? {};
  if (readOnlyHint === true || destructiveHint === false) return "harmless";
  return destructiveHint === true ? "destructive" : "unknown";
}

/** Every tool of every configured server. */
export class Catalogue {
  readonly names: readonly string[];
  private readonly slips: SlipIndex;
  private readonly byServer = new Map<string, Tool[]>();
  private readonly byName = new Map<string, Tool[]>();

  constructor(readonly tools: readonly Tool[] = []) {
    for (const tool of tools) {
      appendTo(this.byName, tool.name, tool);
      appendTo(this.byServer, tool.server, tool);
    }
    this.names = [...this.byName.keys()];
    this.slips = new SlipIndex(this.names);
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  /** The listed tool that an unlisted name is one slip away from. */
  meantBy(name: string): string | undefined {
    return this.has(name) ? undefined : this.slips.find(name);
  }

  ofServer(server: string): readonly Tool[] {
    return this.byServer.get(server) ?? [];
  }

  /** One tool for each server that has the name. */
  named(name: string): readonly Tool[] {
    return this.byName.get(name) ?? [];
  }
}
