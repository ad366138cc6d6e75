import {
  catalog,
  CONFIG_MAP_LIMIT,
  configMapBytes,
  countTokens,
  expandBody,
  skillFiles,
  TOKENIZER,
} from "@adl/checker";
import { forTarget } from "./compile.ts";
import type { CrewModel } from "./crews.ts";
import { promptOfAgent } from "./system-prompt.ts";

export interface Size {
  readonly tokens: number;
  readonly bytes: number;
  /** The configured budget, in tokens. */
  readonly budget?: number;
}

export interface CrewStats {
  /** `null` for what belongs to no crew, which also has no catalog or ConfigMap. */
  readonly name: string | null;
  readonly namespace?: string;
  readonly agents: readonly ({ readonly name: string } & (Size | { readonly error: string }))[];
  readonly skills: readonly (Size & { readonly name: string })[];
  readonly catalog?: Size;
  readonly configMap?: { readonly bytes: number; readonly limit: number };
}

export interface Stats {
  readonly tokenizer: string;
  readonly crews: readonly CrewStats[];
}

export function statsOf(crews: readonly CrewModel[], onProgress?: (done: number, total: number) => void): Stats {
  const total = crews.reduce(
    (sum, { skills, agents, hosted }) => sum + skills.length + agents.length + hosted.length,
    0,
  );
  let done = 0;
  // Many agents have the same prompt.
  const counts = new Map<string, number>();
  const sizeOf = (text: string, budget: number | undefined): Size => {
    const tokens = counts.get(text) ?? countTokens(text);
    counts.set(text, tokens);
    return { tokens, bytes: Buffer.byteLength(text), ...(budget !== undefined && { budget }) };
  };
  const measure = (crew: CrewModel): CrewStats => {
    const { view, namespace } = crew;
    const { budgets = {} } = view.environment.config;
    const agents = [...crew.agents, ...crew.hosted].map((agent) => {
      const prompt = promptOfAgent(view, agent);
      onProgress?.(++done, total);
      return { name: agent.name, ...("text" in prompt ? sizeOf(prompt.text, budgets.agent) : prompt) };
    });
    const skills = crew.skills.map(({ name, body }) => {
      onProgress?.(++done, total);
      return { name, ...sizeOf(expandBody(view, body), budgets.skill) };
    });
    const deployed = forTarget("kubemoot", crew).skills;
    return {
      name: crew.name || null,
      ...(namespace !== undefined && { namespace }),
      agents,
      skills,
      ...(crew.name !== "" && {
        catalog: sizeOf(catalog(crew.agents, deployed), budgets.catalog),
        configMap: { bytes: configMapBytes(skillFiles(view, deployed)), limit: CONFIG_MAP_LIMIT },
      }),
    };
  };
  return { tokenizer: TOKENIZER, crews: crews.map(measure) };
}
