import {
  listOf,
  quote,
  resolveName,
  type ConfigMap,
  type Location,
  type ProjectView,
  type Prompt,
  type PromptText,
} from "@adl/model";
import { DerivedText, hasHole, HOLE, stringLiteral, toFileSpan, type Span } from "@adl/parser";
import type { KagentAgent } from "./agent.ts";
import { CannotEvaluate, Evaluator, type AgentVariables } from "./evaluate.ts";
import { readKagentTemplate, type KagentTemplate } from "./template.ts";

const BUILT_IN_PROMPTS = "kagent-builtin-prompts";
const BUILT_IN_KEYS = [
  "skills-usage",
  "tool-usage-best-practices",
  "safety-guardrails",
  "kubernetes-context",
  "a2a-communication",
];

export function placeOf({ file, content }: PromptText, span: Span): Location {
  return { file, ...toFileSpan(content, span) };
}

export function configMapOf(project: ProjectView, agent: KagentAgent, name: string): ConfigMap | undefined {
  return resolveName(project, "config-map", name, agent)[0];
}

/** Nothing if the ConfigMap is not known. */
export function promptKeysOf(project: ProjectView, agent: KagentAgent, name: string): readonly string[] | undefined {
  const configMap = configMapOf(project, agent, name);
  return configMap ? [...configMap.data.keys()] : name === BUILT_IN_PROMPTS ? BUILT_IN_KEYS : undefined;
}

function textIn(configMap: ConfigMap | undefined, key: string): PromptText | undefined {
  const content = configMap?.data.get(key);
  return configMap && content && { file: configMap.file, content };
}

export function systemMessageOf(project: ProjectView, agent: KagentAgent): PromptText | undefined {
  const { body, messageFrom } = agent;
  return body ?? (messageFrom && textIn(configMapOf(project, agent, messageFrom.name), messageFrom.key.text));
}

function variablesOf({
  kagentKind,
  isHarnessed,
  name,
  namespace,
  description = "",
  servers,
  skillFolders,
}: KagentAgent): AgentVariables {
  const shared = { Description: description, ToolNames: servers.flatMap(({ tools }) => tools.map(({ text }) => text)) };
  const ofTemplate = { AgentTemplateName: name, AgentTemplateNamespace: namespace, ...shared };
  if (kagentKind === "AgentTemplate") return ofTemplate;
  const ofAgent = { AgentName: name, AgentNamespace: namespace, ...shared, SkillNames: skillFolders };
  return isHarnessed ? { ...ofTemplate, ...ofAgent } : ofAgent;
}

/** The system message as a template; nothing unless templating is certainly on. */
export function templateOf(project: ProjectView, agent: KagentAgent): (PromptText & KagentTemplate) | undefined {
  const message = agent.dataSources.length > 0 ? systemMessageOf(project, agent) : undefined;
  if (!message) return undefined;
  return project.memo(`template:${agent.kagentKind}:${message.file.path}:${message.content.fileStart(0)}`, () => ({
    file: message.file,
    content: message.content,
    ...readKagentTemplate(message.content.text, Object.keys(variablesOf(agent))),
  }));
}

/** `sources` are the names of the ConfigMaps that may have the key. */
export function splitIncludePath({ dataSources }: KagentAgent, path: string): { sources: string[]; key: string } {
  const [first, ...key] = path.split("/");
  return { sources: dataSources.filter(({ id }) => id.text === first).map(({ name }) => name), key: key.join("/") };
}

function includedText(project: ProjectView, agent: KagentAgent, path: string): PromptText | undefined {
  const { sources, key } = splitIncludePath(agent, path);
  return sources.flatMap((name) => textIn(configMapOf(project, agent, name), key) ?? [])[0];
}

/** The parts of what the model gets that can be known: the message with its actions as holes, and what it includes. */
export function knownPromptTexts(project: ProjectView, agent: KagentAgent): PromptText[] {
  const template = templateOf(project, agent);
  if (!template) return agent.hasOpenSources ? [] : [systemMessageOf(project, agent) ?? []].flat();
  const content = new DerivedText(template.content);
  let copied = 0;
  for (const { start, end, code } of template.actions) {
    content.copy(copied, start);
    content.substitute(stringLiteral(code) ?? HOLE, start, end);
    copied = end;
  }
  content.copy(copied, template.problems.find(({ start }) => start >= copied)?.start ?? template.content.text.length);
  return [{ file: template.file, content }, ...includedTexts(project, agent)];
}

function includedTexts(project: ProjectView, agent: KagentAgent): PromptText[] {
  const paths = new Set(templateOf(project, agent)?.includes.map(({ path }) => path));
  return [...paths].flatMap((path) => includedText(project, agent, path) ?? []);
}

/** The parts of the prompt that are kept in ConfigMaps. What a template includes only sometimes is left out. */
export function textsInConfigMaps(project: ProjectView, agent: KagentAgent): PromptText[] {
  const message = agent.body ? undefined : systemMessageOf(project, agent);
  const hasBranches = templateOf(project, agent)?.actions.some(({ code }) => /^\s*(?:if|with|range)\b/.test(code));
  return [...(hasBranches ? [] : includedTexts(project, agent)), ...(message ? [message] : [])];
}

/** The system message as the controller expands it, or why it cannot be known here. */
export function expandKagentPrompt(project: ProjectView, agent: KagentAgent): Prompt {
  const lacks = (name: string): string => `the ConfigMap ${quote(name)} is not among the inputs; add its manifest`;
  const message = systemMessageOf(project, agent);
  if (!message) {
    const from = agent.messageFrom;
    if (!from) return { error: "it has no system message, or takes it from a Secret" };
    return {
      error: configMapOf(project, agent, from.name)
        ? `the ConfigMap ${quote(from.name)} has no key ${quote(from.key.text)}`
        : lacks(from.name),
    };
  }
  const template = templateOf(project, agent);
  const [problem] = template?.problems ?? [];
  if (problem) return { error: problem.message };
  const missing = agent.dataSources.find(({ name }) => name !== BUILT_IN_PROMPTS && !configMapOf(project, agent, name));
  if (missing) return { error: lacks(missing.name) };
  const absent = new Set<string>();
  const include = (path: string): string => {
    const text = includedText(project, agent, path)?.content.text;
    if (text !== undefined) return text;
    const { sources, key } = splitIncludePath(agent, path);
    if (!sources.some((name) => promptKeysOf(project, agent, name)?.includes(key)))
      throw new CannotEvaluate(`there is nothing to include as ${quote(path)}`);
    // One of kagent's own prompts, which its chart installs.
    absent.add(path);
    return `{{include ${JSON.stringify(path)}}}`;
  };
  try {
    const text = template
      ? new Evaluator(message.content.text, template.actions, variablesOf(agent), include).evaluate()
      : message.content.text;
    if (hasHole(text) || agent.hasOpenSources)
      return { error: "Helm decides a part of it, so the chart must be rendered first" };
    if (absent.size === 0) return { text };
    return { partial: text, error: `${lacks(BUILT_IN_PROMPTS)} for the text of ${listOf([...absent].map(quote))}` };
  } catch (error) {
    if (error instanceof CannotEvaluate) return { error: error.message };
    throw error;
  }
}
