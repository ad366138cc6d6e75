import { LineIndex, nodesUnder, parseYamlDocument, type Span, type YamlNode } from "@adl/parser";
import type { Config } from "../project/config.ts";
import { anything, either, integer, list, object, text, type Schema } from "../schema/schema.ts";
import { validate } from "../schema/validate.ts";
import { jsonProblem } from "../schema/json-problem.ts";
import type { Registry } from "./host.ts";
import type { Target } from "./target.ts";

export interface ConfigProblem extends Span {
  readonly message: string;
}

function sectionOf({ name, settings }: Target): Schema {
  const exclude = list(text({ names: "skill" }), { doc: "Names of skills that this target leaves out." });
  return object({ ...settings, exclude }, { closed: true, doc: `Settings of the ${name} target.` });
}

export function configSchema({ hosts, rules, targets }: Registry): Schema {
  const levels = ["off", "info", "warning", "error"];
  const folders = either([text({ min: 1 }), list(text({ min: 1 }), { min: 1 })]);
  const budget = (doc: string): Schema => integer({ min: 1, doc });
  return object(
    {
      $schema: anything,
      rules: object(
        Object.fromEntries([...rules.values()].map(({ id, finds }) => [id, text({ oneOf: levels, doc: finds })])),
        {
          closed: true,
          doc: "The level of each rule that should differ from its default.",
        },
      ),
      ignore: list(text({ min: 1 }), { doc: "Files to leave out, as patterns of .gitignore." }),
      hosts: list(text({ oneOf: hosts.flatMap(({ loaders = [] }) => loaders) }), {
        doc: "The programs that the skills are meant for. The default follows from each skill's place.",
      }),
      crew: text({ min: 1, names: "crew", doc: "The crew of sources that name none." }),
      targets: object(Object.fromEntries([...targets.keys()].map((name) => [name, folders])), {
        closed: true,
        doc: "The targets that adl build is for, each with its output folder or folders.",
      }),
      sources: list(text({ min: 1 }), { doc: "More folders that belong to this project." }),
      external: list(text({ min: 1 }), { doc: "Names of modules, crews and other resources deployed elsewhere." }),
      notSecrets: list(text({ min: 1 }), {
        doc: "Values that look like credentials and are none, and names of archives that cannot be searched for any.",
      }),
      tools: object(
        {},
        {
          others: either([text({ min: 1 }), list(text({ min: 1 }))]),
          doc: "For each MCP server, the path of a list saved by adl tools, or the names of its tools.",
        },
      ),
      harmlessTools: list(text({ min: 1, names: "tool" }), {
        doc: "Tools that need no approval although their server does not say so: tool, server/tool or server/*.",
      }),
      budgets: object(
        {
          skill: budget("Most tokens in one skill."),
          agent: budget("Most tokens in one agent's system prompt."),
          catalog: budget("Most tokens in a crew's catalog."),
        },
        { closed: true, doc: "Token budgets." },
      ),
      ...Object.fromEntries([...targets.values()].map((target) => [target.name, sectionOf(target)])),
    },
    { closed: true, doc: "Configuration of the ADL toolchain." },
  );
}

/** The configuration is usable only if there are no problems. */
export function parseConfig(json: string, registry: Registry): { config: Config; problems: ConfigProblem[] } {
  const syntax = jsonProblem(json);
  if (syntax) return { config: {}, problems: [syntax] };
  const config = JSON.parse(json, (_, value: unknown) => value ?? undefined) as Config;
  // JSON is YAML, whose nodes have the positions that messages need.
  const { root, problems } = parseYamlDocument(json.replaceAll("\t", " "));
  const duplicates = problems.map((problem) =>
    problem.kind === "duplicate-key" ? { ...problem, message: `the key "${problem.message}" stands twice` } : problem,
  );
  const wrong = (root ? validate(root, configSchema(registry)) : []).map(({ start, end, message, help }) => {
    const ruleId = /^rules\.(.*) is not a known field$/.exec(message)?.[1];
    if (ruleId === undefined) return { start, end, message: help ? `${message}; ${help}` : message };
    const advice = help?.startsWith("did you") ? help : "adl explain lists the rules";
    return { start, end, message: `there is no rule "${ruleId}"; ${advice}` };
  });
  const misread = numbersReadAsText(root).filter(({ start }) => !wrong.some((problem) => problem.start === start));
  return { config, problems: [...duplicates, ...wrong, ...misread] };
}

/** To YAML a number such as 1e3 is text, so it would pass where the schema asks for text. */
function numbersReadAsText(root: YamlNode | undefined): ConfigProblem[] {
  return [...nodesUnder(root)]
    .filter((node) => node.kind === "scalar" && node.style === "plain" && node.type === "string")
    .map(({ start, end }) => ({ start, end, message: "this is a number; put it in quotes" }));
}

export function describeConfigProblem(path: string, json: string, { start, message }: ConfigProblem): string {
  const { line, column } = new LineIndex(json).positionAt(start);
  return `${path}:${line}:${column}: ${message}`;
}
