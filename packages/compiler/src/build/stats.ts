import { type CrewModel } from "@adl/model";
import { byteLength } from "@adl/util";
import { crewCatalog, knownPromptOf } from "../prompts/agent-prompt.ts";
import { expandBody } from "../prompts/expand.ts";
import { skillListing } from "../prompts/listing.ts";
import { countTokens, TOKENIZER } from "../prompts/tokens.ts";

export interface Size {
  readonly tokens: number;
  readonly bytes: number;
  /** The configured budget, in tokens. */
  readonly budget?: number;
}

export interface CrewStats {
  /** `null` for what belongs to no crew, which has no ConfigMap, and the listing of its skills for a catalog. */
  readonly name: string | null;
  readonly namespace?: string;
  /** `incomplete` says what a count leaves out. */
  readonly agents: readonly ({ readonly name: string; readonly incomplete?: string } & (
    Size | { readonly error: string }
  ))[];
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
    return { tokens, bytes: byteLength(text), ...(budget !== undefined && { budget }) };
  };
  const measure = (crew: CrewModel): CrewStats => {
    const { view, namespace } = crew;
    const { budgets = {} } = view.environment.config;
    const agents = [...crew.agents, ...crew.hosted].map((agent) => {
      const prompt = knownPromptOf(view, agent);
      onProgress?.(++done, total);
      if ("error" in prompt) return { name: agent.name, ...prompt };
      const [incomplete] = prompt.notes;
      return { name: agent.name, ...sizeOf(prompt.text, budgets.agent), ...(incomplete && { incomplete }) };
    });
    const skills = crew.skills.map(({ name, body }) => {
      onProgress?.(++done, total);
      return { name, ...sizeOf(expandBody(view, body), budgets.skill) };
    });
    const catalog = crewCatalog(view, crew.agents, crew.skills);
    return {
      name: crew.name || null,
      ...(namespace !== undefined && { namespace }),
      agents,
      skills,
      ...(crew.name === "" && skills.length > 0 && { catalog: sizeOf(skillListing(crew.skills), budgets.catalog) }),
      ...(crew.name !== "" &&
        view.crewRuntime && {
          catalog: sizeOf(catalog.text, budgets.catalog),
          configMap: view.crewRuntime.storage(view, catalog.skills),
        }),
    };
  };
  return { tokenizer: TOKENIZER, crews: crews.map(measure) };
}
