// Reads an `.adl` file. With front matter it is a skill or a module, and without it a fragment.

import {
  addUnknown,
  codingAgentFolderOf,
  DNS_SUBDOMAIN,
  fileNameOf,
  fileResource,
  folderOf,
  integer,
  labelValue,
  list,
  namespaceName,
  object,
  quote,
  replaceWith,
  skillName,
  text,
  type FileKind,
  type Located,
  type ObjectSchema,
  type ReadContext,
  type ResourceBase,
} from "@adl/model";
import {
  lineEndAt,
  nodeAt,
  scalarAt,
  scalarsOf,
  toData,
  type MappedText,
  type YamlDocument,
  type YamlMap,
} from "@adl/parser";
import { asRecord } from "@adl/util";
import { checkDocument, checkZeroOrder, integerOf, located, readSkillDescription } from "../documents/documents.ts";
import { splitFrontMatter } from "../documents/front-matter.ts";
import { SKILL_FIELDS } from "../skill-format/fields.ts";
import { restrictionsIn } from "../skill-format/restrictions.ts";

/** The front matter of a module source. A skill's also requires `description`. */
export const sourceSchema = object(
  {
    ...SKILL_FIELDS,
    description: text({ min: 1, doc: "The situation that calls for the skill. A coordinator sees only this." }),
    name: { ...skillName, doc: "The default is the file's name, or the folder's for a SKILL.adl." },
    kind: text({ oneOf: ["skill", "module"], doc: "The default is skill." }),
    crew: {
      ...labelValue,
      names: "crew",
      doc: `The Kubemoot crew. The default is the configuration's. With "", a module gets no label.`,
    },
    order: integer({ doc: "Lower numbers come first. The default is 100." }),
    namespace: namespaceName("The namespace of its Kubernetes manifest."),
    labels: object({}, { others: labelValue, doc: "More labels for its Kubernetes manifest." }),
    annotations: object({}, { others: text(), doc: "Annotations for its Kubernetes manifest." }),
    tags: list(text(), { doc: "Keywords for an A2A card." }),
    examples: list(text(), { doc: "Sample requests for an A2A card." }),
  },
  { doc: "The front matter of an ADL source file." },
);
const skillSourceSchema: ObjectSchema = { ...sourceSchema, required: ["description"] };

/** A source that is a folder: it has that folder's name, and the files in it. */
export function isFolderSource(path: string): boolean {
  return path.endsWith("/SKILL.adl");
}

const OTHER_LANGUAGE =
  /^(?:\s*(?:--|\/\/)[^\n]*\n){0,200}\s*(?:(?:flat +)?(?:archetype|template|template_overlay|operational_template)[ \t]*(?:\(|\r?\n)|(?:file|display)\s*\{|module +[\w.]+\s*\{)/;

/** openEHR archetypes, MEDM screens and the Algebraic Data Language use the extension too. */
export function isOtherLanguage(text: string): boolean {
  return OTHER_LANGUAGE.test(text.slice(0, 20_000));
}

export function nameOfFile(context: ReadContext, end = 0): Located {
  const { path } = context.file;
  return {
    text: isFolderSource(path) ? fileNameOf(folderOf(path)) : fileNameOf(path).replace(/\.\w+$/, ""),
    start: 0,
    end,
  };
}

export const SOURCE_FILES: FileKind = {
  matches: (path) => /\.adl$/i.test(path),
  accepts: ({ file }) => !isOtherLanguage(file.text),
  read: readAdlFile,
  defines: "anything",
};

/** Fields and then `---`, after nothing or a line that is nearly `---`. */
const UNOPENED_FRONT_MATTER =
  /^(?:[ \t\u00a0]*(?:[-–—+]{1,6}|#.*)?[ \t\u00a0]*\r?\n){0,5}(?:description|name|kind|crew|order|tags|examples):.*\r?\n(?:(?:[\w-]+:|[ \t#]|- ).*\r?\n|\r?\n)*?---[ \t]*(?:\r?\n|$)/;

function readAdlFile(context: ReadContext): void {
  const { document, body } = splitFrontMatter(context);
  if (document) readSource(context, document, body);
  else {
    if (UNOPENED_FRONT_MATTER.test(context.file.text.slice(0, 5000))) {
      const fix = replaceWith(
        { start: 0, end: 0 },
        context.file.text.includes("\r\n") ? "---\r\n" : "---\n",
        "unsafe",
        "Add the opening ---",
      );
      const message = "this front matter has no opening ---, so the file counts as a fragment and is not built";
      context.report("invalid-yaml", { start: 0, end: lineEndAt(context.file.text, 0) }, message, {
        help: "write --- on a line above it",
        fix,
      });
      addUnknown(context, { start: 0, end: context.file.text.length }, undefined);
      context.readBody(body, { role: "fragment", format: "source" });
      return;
    }
    if (isFolderSource(context.file.path)) {
      const help = "start the file with ---, description:, then ---";
      context.report("invalid-field", { start: 0, end: 0 }, "a SKILL.adl needs front matter with a description", {
        help,
      });
      addUnknown(context, { start: 0, end: context.file.text.length }, "skill");
      context.readBody(body, { role: "skill", format: "source" });
      return;
    }
    const base = fileResource(context, "source", nameOfFile(context));
    context.add("fragment", base, {
      body: context.readBody(body, { role: "fragment", format: "source" }),
    });
  }
}

function kubernetesFieldsOf(root: YamlMap): Partial<ResourceBase> | undefined {
  const [namespace, labels, annotations] = [
    scalarAt(root, "namespace"),
    nodeAt(root, "labels"),
    nodeAt(root, "annotations"),
  ];
  if (!namespace && !labels && !annotations) return undefined;
  const metadata = {
    labels: labels && asRecord(toData(labels)),
    annotations: annotations && asRecord(toData(annotations)),
  };
  return { namespace: namespace?.text, metadata };
}

function readSource(context: ReadContext, document: YamlDocument, content: MappedText): void {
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
  if (isEmpty) context.report("invalid-field", marker, "the front matter lacks the required field description");
  const body = context.readBody(content, { role, format: "source" });
  if (root?.kind !== "map") {
    addUnknown(context, document, undefined);
    return;
  }

  const nameNode = scalarAt(root, "name");
  const name = nameNode ? located(nameNode) : nameOfFile(context, marker.end);
  if (!nameNode && !(DNS_SUBDOMAIN.test.test(name.text) && name.text.length <= (skillName.max ?? Infinity))) {
    const holder = isFolderSource(context.file.path) ? "folder" : "file";
    const message = `the ${holder}'s name makes this ${role} ${quote(name.text)}, but a name must be ${DNS_SUBDOMAIN.expects}`;
    context.report("invalid-field", marker, message, { help: `rename the ${holder}, or set name in the front matter` });
  }
  const crewNode = scalarAt(root, "crew");
  const isForCodingAgent =
    role === "skill" && codingAgentFolderOf(context.environment, context.file.path) !== undefined;
  const declinesCrew = role === "module" && crewNode?.text === "";
  const defaultCrew = isForCodingAgent || declinesCrew ? undefined : context.environment.config.crew;
  const crew = crewNode?.text
    ? located(crewNode)
    : defaultCrew === undefined
      ? undefined
      : { text: defaultCrew, start: 0, end: marker.end };
  const base = Object.assign(fileResource(context, "source", name, root, crew), kubernetesFieldsOf(root));
  const order = integerOf(scalarAt(root, "order"));
  if (role === "module") {
    context.add("module", base, { typeName: "PromptModule", order, body });
    return;
  }
  if (kind !== "skill") addUnknown(context, document, "module", name.text);
  if (content.text.trim() === "")
    context.report("invalid-field", marker, "this skill has no body, and a cluster refuses empty content");
  checkZeroOrder(context, root);
  const words = (key: string): string[] => scalarsOf(nodeAt(root, key)).map((item) => item.text);
  context.add("skill", base, {
    typeName: "Skill",
    description: readSkillDescription(context, root, marker),
    order,
    body,
    tags: words("tags"),
    examples: words("examples"),
    hasFolder: isFolderSource(context.file.path),
    restrictions: restrictionsIn(root),
  });
}
