import { FileSlice, nodeAt, scalarAt, scalarsOf, type MappedText, type YamlDocument } from "@adl/parser";
import { readBody } from "../body/parsed-body.ts";
import type { FileContext } from "../file/context.ts";
import { quote } from "../messages.ts";
import { fileNameOf } from "../model/paths.ts";
import type { Located } from "../model/source.ts";
import { checkZeroOrder } from "../rules/ignored-field.ts";
import { invalidField } from "../rules/invalid-field.ts";
import { readScenario } from "../scenario/parsed-scenario.ts";
import { integer, list, object, text, type ObjectSchema } from "../schema/schema.ts";
import {
  addUnknown,
  checkDocument,
  fileResource,
  integerOf,
  located,
  readSkillDescription,
  splitFrontMatter,
} from "./documents.ts";
import { isUnder } from "./file-kind.ts";
import { skillName } from "./kubemoot-schemas.ts";
import { DNS_SUBDOMAIN, labelValue } from "./kubernetes.ts";

/** The front matter of a module source. A skill's also requires `description`. */
export const sourceSchema = object(
  {
    description: text({ min: 1, doc: "The situation that calls for the skill. A coordinator sees only this." }),
    name: { ...skillName, doc: "The default is the file's name." },
    kind: text({ oneOf: ["skill", "module"], doc: "The default is skill." }),
    crew: { ...labelValue, doc: "The Kubemoot crew. The default is the configuration's." },
    order: integer({ doc: "Lower numbers come first. The default is 100." }),
    tags: list(text(), { doc: "Keywords for an A2A card." }),
    examples: list(text(), { doc: "Sample requests for an A2A card." }),
  },
  { doc: "The front matter of an ADL source file." },
);
const skillSourceSchema: ObjectSchema = { ...sourceSchema, required: ["description"] };

const OTHER_LANGUAGE =
  /^(?:\s*(?:--|\/\/)[^\n]*\n){0,200}\s*(?:(?:flat +)?(?:archetype|template|template_overlay|operational_template)[ \t]*(?:\(|\r?\n)|(?:file|display)\s*\{|module +[\w.]+\s*\{)/;

/** openEHR archetypes, MEDM screens and the Algebraic Data Language use the extension too. */
export function isOtherLanguage(text: string): boolean {
  return OTHER_LANGUAGE.test(text.slice(0, 20_000));
}

function isScenario({ file, environment }: FileContext): boolean {
  if (isUnder("fitness", file.path, environment.root)) return true;
  return /^[ \t]*(?:ASSERT\(|DEFINE CONST QUESTION\b)/m.test(file.text) && !/^[ \t]*DEFINE SYSTEM\b/m.test(file.text);
}

function nameOfFile(context: FileContext, end = 0): Located {
  return { text: fileNameOf(context.file.path).replace(/\.\w+$/, ""), start: 0, end };
}

export function readAdlFile(context: FileContext): void {
  context.ours = "yes";
  const { document, body } = splitFrontMatter(context);
  if (document) readSource(context, document, body);
  else if (isScenario(context)) readScenarioFile(context, "adl");
  else {
    const base = fileResource(context, "source", nameOfFile(context));
    context.add("fragment", base, {
      body: readBody(context, body, { role: "fragment", host: "source" }),
    });
  }
}

export function readMarkdownScenarioFile(context: FileContext): void {
  context.ours = "with-kubemoot";
  readScenarioFile(context, "markdown");
}

function readScenarioFile(context: FileContext, writtenAs: "adl" | "markdown"): void {
  const { text, bom } = context.file;
  readScenario(context, new FileSlice(text), { writtenAs, isJudged: true, bom });
  context.add("scenario", fileResource(context, "source", nameOfFile(context)), {
    crewRef: undefined,
  });
}

function readSource(context: FileContext, document: YamlDocument, content: MappedText): void {
  const { root, problems } = document;
  const kind = scalarAt(root, "kind")?.text ?? "skill";
  const role = kind === "module" ? "module" : "skill";
  const isEmpty = problems.length === 0 && (!root || (root.kind === "scalar" && root.text === ""));
  checkDocument(
    context,
    isEmpty ? { ...document, root: undefined } : document,
    kind === "skill" ? skillSourceSchema : sourceSchema,
  );
  const marker = { start: 0, end: 3 };
  if (isEmpty) context.report(invalidField, marker, "the front matter lacks the required field description");
  const body = readBody(context, content, { role, host: "source" });
  if (root?.kind !== "map") {
    addUnknown(context, document, undefined);
    return;
  }

  const nameNode = scalarAt(root, "name");
  const name = nameNode ? located(nameNode) : nameOfFile(context, marker.end);
  if (!nameNode && !(DNS_SUBDOMAIN.test.test(name.text) && name.text.length <= (skillName.max ?? Infinity))) {
    const message = `the file's name makes this ${role} ${quote(name.text)}, but a name must be ${DNS_SUBDOMAIN.expects}`;
    context.report(invalidField, marker, message, { help: "rename the file, or set name in the front matter" });
  }
  const crewNode = scalarAt(root, "crew");
  const defaultCrew = context.environment.config.crew;
  const crew = crewNode?.text
    ? located(crewNode)
    : defaultCrew === undefined
      ? undefined
      : { text: defaultCrew, start: 0, end: marker.end };
  const base = fileResource(context, "source", name, root, crew);
  const order = integerOf(scalarAt(root, "order"));
  if (role === "module") {
    context.add("module", base, { order, body });
    return;
  }
  if (kind !== "skill") addUnknown(context, document, "module", name.text);
  if (content.text.trim() === "")
    context.report(invalidField, marker, "this skill has no body, and a cluster refuses empty content");
  checkZeroOrder(context, root);
  const words = (key: string): string[] => scalarsOf(nodeAt(root, key)).map((item) => item.text);
  context.add("skill", base, {
    description: readSkillDescription(context, root, marker),
    order,
    body,
    tags: words("tags"),
    examples: words("examples"),
  });
}
