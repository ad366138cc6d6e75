// The one call in which a coordinator picks agents and skills, to the byte, and what the runtime makes of the answer.

import { crewCatalog, knownPromptOf } from "@adl/compiler";
import {
  absentModules,
  isCoordinator,
  listOf,
  promptSourcesOf,
  type Choice,
  type CrewModel,
  type Selector,
} from "@adl/model";
import { nodeAt, scalarAt } from "@adl/parser";
import { isListOfNames, leadingObject, namesUnder, unreadableAs } from "../../shared/questions/answers.ts";
import { variableIn } from "./variables.ts";

const DEFAULT_MAX_TOKENS = 4096;

export function coordinatorSelector(crew: CrewModel): Selector | { error: string } | undefined {
  if (crew.agents.length === 0 && !crew.skills.some(({ format }) => format === "manifest")) return undefined;
  const [coordinator, other] = crew.agents.filter(isCoordinator);
  if (!coordinator || other) return { error: `it has ${other ? "several coordinators" : "no coordinator"}` };
  const prompt = knownPromptOf(crew.view, coordinator);
  if ("error" in prompt) return prompt;
  const { text: catalog, skills } = crewCatalog(crew.view, crew.agents, crew.skills);
  const spec = nodeAt(coordinator.document, "spec");
  const env = nodeAt(spec, "deployment", "env");
  const unknown: string[] = [];
  /** The variable beats the field. */
  const setting = (field: string, name: string, form: RegExp): string | undefined => {
    const variable = variableIn(env, name);
    const value = scalarAt(variable, "value")?.text.trim();
    if (value && form.test(value)) return value;
    if (value || nodeAt(variable, "valueFrom")) unknown.push(name);
    return scalarAt(spec, field)?.value?.toString();
  };
  const temperature = setting("temperature", "KUBEMOOT_MODEL_TEMPERATURE", /^\d*\.?\d+$/);
  const maxTokens = Number(setting("maxTokens", "KUBEMOOT_MODEL_MAX_TOKENS", /^\d+$/)) || DEFAULT_MAX_TOKENS;
  const think = setting("think", "KUBEMOOT_MODEL_THINK", /^(?:true|false)$/i)?.toLowerCase() !== "false";
  const directAnswers = variableIn(env, "KUBEMOOT_DISCUSS_ANSWER_DIRECTLY");
  const runtime: Runtime = {
    agents: new Set(crew.agents.filter((agent) => agent !== coordinator).map(({ name }) => name)),
    skills: skills.length > 0 ? new Set(skills.map(({ name }) => name)) : undefined,
    answersDirectly: scalarAt(directAnswers, "value")?.text.toLowerCase() !== "false",
  };
  const absent = absentModules(crew.view, coordinator).map(({ text }) => text);
  const gaps = [
    ...(absent.length > 0 ? [`the prompt lacks modules that are not among the inputs: ${listOf(absent)}`] : []),
    ...(unknown.length > 0 ? [`the manifest gives no usable value for ${listOf(unknown)}`] : []),
  ];
  const system = `${prompt.text}\n\n${contextLine(crew)}`;
  return {
    skills,
    from: [...promptSourcesOf(crew.view, coordinator), ...crew.agents, ...skills],
    notes: prompt.notes,
    ...(gaps.length > 0 && { approximation: gaps.join("; ") }),
    request: (question) => ({
      system,
      user: selectionMessage(question, catalog, skills.length > 0),
      temperature: temperature ? Number(temperature) : undefined,
      maxTokens,
      think,
    }),
    read: (answer) => choiceIn(answer, runtime),
  };
}

/** What the runtime appends to every system message, for a user who gives no time zone. */
function contextLine({ name, namespace, surroundings }: CrewModel): string {
  const manifest = surroundings.find(({ kind }) => kind === "crew")?.document;
  const place = [namespace && `namespace ${namespace}`, name && `crew ${name}`].filter(Boolean).join(", ");
  return `Today is ${todayIn(scalarAt(manifest, "spec", "defaultTimeZone")?.text ?? "UTC")}.${place && ` You are in ${place}.`}`;
}

function todayIn(timeZone: string): string {
  try {
    // Sweden writes dates as ISO 8601 does.
    return `${new Date().toLocaleDateString("sv-SE", { timeZone })} (${timeZone})`;
  } catch {
    return `${new Date().toISOString().slice(0, 10)} (UTC)`;
  }
}

function selectionMessage(question: string, catalog: string, hasSkills: boolean): string {
  return (
    `User question: "${question}"\n\n` +
    "Available crew (capability catalog; toolers gather data, [analyst] agents cross-check in review):\n" +
    `${catalog}\n\n` +
    "Follow your instructions and respond with one JSON object, no markdown fences:\n" +
    `{"selected": [agent names], "brief": "...", "memberTasks": {agent name: its task}, "technologies": [...]${hasSkills ? ', "skills": [skill names or empty]' : ""}}`
  );
}

interface Runtime {
  readonly agents: ReadonlySet<string>;
  /** In a crew that has none, names pass unchecked. */
  readonly skills: ReadonlySet<string> | undefined;
  readonly answersDirectly: boolean;
}

function choiceIn(answer: string, runtime: Runtime): Choice | { error: string } {
  const object = leadingObject(answer);
  if (!object)
    return { error: `${unreadableAs(answer)}, so a fallback would pick the agents and no skill would arrive` };
  const [selected, listed] = [object.selected ?? [], object.skills ?? []];
  if (!isListOfNames(selected) || !isListOfNames(listed))
    return {
      error: `"${isListOfNames(selected) ? "skills" : "selected"}" is not a list of names, so it would name nothing`,
    };
  if (!["selected", "skills", "brief"].some((key) => key in object))
    return { error: "the answer has none of the fields that were asked for" };
  const agents = namesUnder("selected", selected, runtime.agents);
  const skills = namesUnder("skills", listed, runtime.skills);
  const isAlone = agents.names.length === 0;
  const isDirect = isAlone && runtime.answersDirectly && typeof object.brief === "string" && object.brief.trim() !== "";
  const outcome = isDirect ? "the brief is the user's answer and no skill arrives" : "a fallback picks the agents";
  const remarks = [
    ...agents.remarks,
    ...skills.remarks,
    ...(isAlone ? [`no known agent is selected, so ${outcome}`] : []),
  ];
  return {
    skills: isDirect ? [] : skills.names,
    agents: agents.names,
    namesOnlyUnknown: skills.areAllUnknown || undefined,
    remark: remarks.join("; ") || undefined,
  };
}
