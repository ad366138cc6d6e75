import { findSlip } from "@adl/parser";
import { asList, asRecord } from "../util/collections.ts";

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
  readonly destructive: boolean;
}

/** Reads an MCP `tools/list` result, the JSON-RPC reply around one, or a bare list of tools or names. */
export function readToolList(server: string, data: unknown): Tool[] | undefined {
  const entries = Array.isArray(data) ? data : (asRecord(asRecord(data)?.result) ?? asRecord(data))?.tools;
  if (!Array.isArray(entries)) return undefined;
  const tools: Tool[] = [];
  for (const entry of asList(entries)) {
    const { name, description, inputSchema, annotations } = asRecord(entry) ?? { name: entry };
    if (typeof name !== "string") return undefined;
    const hints = asRecord(annotations);
    tools.push({
      name,
      server,
      description: typeof description === "string" ? description : undefined,
      input: asRecord(inputSchema),
      destructive: hints?.destructiveHint === true && hints.readOnlyHint !== true,
    });
  }
  return tools;
}

/** Every tool of every configured server. */
export class Catalogue {
  readonly names: readonly string[];
  private readonly slips = new Map<string, string | undefined>();
  private readonly byName = new Map<string, Tool[]>();

  constructor(readonly tools: readonly Tool[] = []) {
    for (const tool of tools) this.byName.set(tool.name, [...this.named(tool.name), tool]);
    this.names = [...this.byName.keys()];
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  /** The listed tool that an unlisted name is one slip away from. */
  meantBy(name: string): string | undefined {
    if (this.names.length === 0 || this.has(name)) return undefined;
    if (!this.slips.has(name)) this.slips.set(name, findSlip(name, this.names));
    return this.slips.get(name);
  }

  /** One tool for each server that has the name. */
  named(name: string): readonly Tool[] {
    return this.byName.get(name) ?? [];
  }
}
