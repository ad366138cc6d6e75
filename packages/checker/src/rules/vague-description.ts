import { defineRule } from "@adl/model";
import { hasHole } from "@adl/parser";
import { hasTerms } from "../descriptions/terms.ts";
import { skillSource } from "./examples.ts";

const UNWRITTEN = /^\W?(?:TODO|TBD|FIXME)\b\W+(?:add|write|fill|describe|replace|complete)\b/;

export const vagueDescription = defineRule({
  id: "vague-description",
  severity: "warning",
  finds: "A description that names no situation or subject, however long",
  why: "The coordinator sees only descriptions, so it selects this skill for everything or for nothing.",
  bad: { "helper.adl": skillSource("Helps with various tasks. Use when needed.") },
  good: { "helper.adl": skillSource("Rotate expired TLS certificates.") },
  resource: {
    skill({ description }, _, report) {
      const { text } = description;
      if ((hasTerms(text) && !UNWRITTEN.test(text)) || text === "" || hasHole(text)) return;
      report(
        description,
        "this description names no subject or situation, so nothing tells a coordinator when to select the skill",
        { help: "say what the skill is about and which questions call for it" },
      );
    },
  },
});
