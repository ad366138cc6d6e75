// The files that say which skills a model should select for a question.

import { fileResource, list, object, text, type FileKind, type Located, type ReadContext } from "@adl/model";
import { itemsOf, nodeAt, parseYamlStream, scalarAt, scalarsOf, touches } from "@adl/parser";
import { isSet } from "../documents/constraints.ts";
import { checkDocument, honourYamlIgnores, located } from "../documents/documents.ts";

const SCHEMA = object(
  {
    crew: text({ min: 1, names: "crew", doc: "The crew to ask. Without it, any that has all the names in this file." }),
    questions: list(
      object(
        {
          ask: text({ min: 1, doc: "What a user would write." }),
          skills: list(text({ min: 1, names: "skill" }), {
            doc: "Exactly the skills to select; [] for none. Without it, any.",
          }),
          agents: list(text({ min: 1, names: "agent" }), { doc: "Agents that must be among those selected." }),
        },
        { required: ["ask"], closed: true },
      ),
      { doc: "What adl test asks." },
    ),
  },
  { required: ["questions"], closed: true },
);

export const QUESTION_FILES: FileKind = {
  matches: (path) => /\.selection\.ya?ml$/i.test(path),
  // A manifest may have such a name too.
  accepts: ({ file }) => !/^apiVersion:/m.test(file.text),
  read: readQuestions,
  defines: "questions",
};

function readQuestions(context: ReadContext): void {
  const whole = { start: 0, end: context.file.text.length };
  const documents = [...parseYamlStream(context.file.text, undefined)];
  honourYamlIgnores(context, whole, documents, true);
  for (const document of documents) checkDocument(context, document, SCHEMA);
  for (const { root, start, end } of documents) {
    if (!root) continue;
    const crew = scalarAt(root, "crew");
    const questions = itemsOf(nodeAt(root, "questions")).flatMap((item) => {
      const ask = scalarAt(item, "ask");
      const namesAt = (key: string): Located[] => scalarsOf(nodeAt(item, key)).map(located);
      if (!ask) return [];
      const [fixesSkills, agents] = [isSet(item, "skills"), namesAt("agents")];
      if (!fixesSkills && agents.length === 0 && context.findings.every(({ start }) => !touches(item, start)))
        context.report("invalid-field", ask, "this question names neither skills nor agents, so every answer passes", {
          help: "add skills, which may be [], or agents",
        });
      return { ask: located(ask), skills: namesAt("skills"), fixesSkills, agents };
    });
    const base = fileResource(context, "source", { text: context.projectPath, start, end: start });
    context.add("questions", { ...base, extent: { start, end } }, { crewRef: crew && located(crew), questions });
  }
  if (context.resources.length === 0)
    context.report("invalid-field", { start: 0, end: 0 }, "this file has no questions");
}
