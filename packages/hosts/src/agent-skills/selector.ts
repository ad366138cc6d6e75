// Each host words its own instruction to use skills, so a library is tested with its index and a plain one.

import { listedSkills, skillListing } from "@adl/compiler";
import type { CrewModel, Selector } from "@adl/model";
import { finalObjectWith, isListOfNames, namesUnder } from "../shared/questions/answers.ts";

const INSTRUCTION = `You have the skills below. Choose those that you would load to handle the user's request, or none if none fits.
Answer with one JSON object and nothing else: {"skills": [skill names or empty]}`;

export function librarySelector(crew: CrewModel): Selector {
  const skills = listedSkills(crew.skills);
  const known = new Set(skills.map(({ name }) => name));
  const system = `${INSTRUCTION}\n\n${skillListing(skills)}`;
  return {
    skills,
    from: skills,
    approximation: "the skills' index is sent with a plain instruction, which only approximates a host",
    request: (question) => ({ system, user: question }),
    read(answer) {
      // No host loses a skill to prose around the choice.
      const listed = finalObjectWith(answer, "skills")?.skills;
      if (!isListOfNames(listed)) return { error: 'the answer has no JSON object with a list of names under "skills"' };
      const { names, remarks, areAllUnknown } = namesUnder("skills", listed, known);
      return { skills: names, agents: [], namesOnlyUnknown: areAllUnknown || undefined, remark: remarks[0] };
    },
  };
}
