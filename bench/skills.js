// Generates skills of about 1.5 KB with varied ADL bodies and descriptions, and writes them in each input format.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { seeded } from "./random.js";

const words = (text) => text.trim().split(/\s+/);
const SUBJECTS =
  words(`pod node volume ingress certificate queue cache database replica gateway job secret quota operator
  webhook scheduler registry tunnel bucket index broker cluster sidecar resolver snapshot pipeline runner policy lease shard`);
const STATES = words(`pending degraded evicted throttled unreachable stale corrupt saturated orphaned flapping expired
  misconfigured slow read-only out-of-date overloaded`);
const VERBS = words(
  `diagnose restore migrate audit resize rotate drain upgrade benchmark quarantine rebalance document`,
);
const FACTS = words(
  `events logs owner limits labels revision latency capacity conditions annotations history endpoints age`,
);
const SYLLABLES = words("ka lo mi ren tor vex sul dan pri gho bel nix ora fen zu wick");

export const CREW_SIZE = 500;

function rule({ pick, below }) {
  const [subject, other, state, fact] = [pick(SUBJECTS), pick(SUBJECTS), pick(STATES), pick(FACTS)];
  const forms = [
    () => `WHEN the ${subject} is ${state} THEN read its ${fact} and compare them with those of the ${other}`,
    () =>
      `WHEN asked about a ${state} ${subject} THEN call ${subject}_get(name="<${subject}>", limit=${below(200)}) first`,
    () =>
      `WHEN the ${fact} of the ${subject} and the ${other} disagree:\n  - report both, with their ${pick(FACTS)}\n  - say which is newer`,
    () =>
      `WHEN a ${subject} stays ${state} for more than ${below(60)} minutes and its ${other}\n    shows no ${fact}\nTHEN hand over to the ${other}-team agent`,
    () => `ALWAYS quote the ${fact} of a ${state} ${subject} exactly as the ${other} returned them`,
    () => `NEVER ${pick(VERBS)} a ${state} ${subject} before its ${other} has reported its ${fact}`,
    () => `ASSERT a ${subject} with no ${fact} is "${state}", whatever \`${other} status\` says`,
    () => `The ${fact} of a ${subject} can lag behind its ${other}, so a ${state} reading may be a few minutes old.`,
  ];
  return pick(forms)();
}

export function generateSkills(count, seed = 1) {
  const random = seeded(seed);
  const { pick } = random;
  return Array.from({ length: count }, (_, number) => {
    const [verb, subject, state] = [pick(VERBS), pick(SUBJECTS), pick(STATES)];
    const product = [...number.toString(16).padStart(3, "0")].map((digit) => SYLLABLES[parseInt(digit, 16)]).join("");
    const name = `${verb}-${product}-${subject}`;
    const description = `${verb} a ${state} ${subject} of ${product} from its ${pick(FACTS)} and ${pick(FACTS)}. Use when a ${pick(SUBJECTS)} or ${pick(SUBJECTS)} is ${pick(STATES)}.`;
    const rules = new Set();
    for (let length = 0; length < 1150;) {
      const next = rule(random);
      if (!rules.has(next)) length += next.length + 1;
      rules.add(next);
    }
    const [first, second] = [[...rules].slice(0, 6), [...rules].slice(6)];
    const component = (title, lines) =>
      `DEFINE COMPONENT ${title}\nDESCRIPTION How to ${verb} a ${subject}\n${lines.join("\n")}\n`;
    const body = `${component(name, first)}\n${component(`${subject}-follow-up`, second)}`;
    return { name, description, body, crew: `crew-${Math.floor(number / CREW_SIZE)}` };
  });
}

export function writeFile(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function manifest({ name, description, body, crew }, metadata = "", labels = "") {
  const head = `apiVersion: kubemoot.ai/v1alpha1\nkind: Skill\nmetadata:\n  name: ${name}\n${metadata}  labels:\n${labels}`;
  return `${head}    kubemoot.ai/crew: ${crew}\nspec:\n  description: "${description}"\n  content: |\n${body.replace(/^(?=.)/gm, "    ")}`;
}

/** One crew of skills, with an agent for every ten. Each agent loads three modules, and all rules share their words. */
export function writeCrew(folder, size) {
  const agents = size / 10;
  const texts = generateSkills(size + agents).map((skill) => ({ ...skill, crew: "ops" }));
  FORMATS.manifests(folder, texts.slice(0, size));
  const head = (kind, name) =>
    `apiVersion: kubemoot.ai/v1alpha1\nkind: ${kind}\nmetadata: { name: ${name}, labels: { kubemoot.ai/crew: ops } }\n`;
  texts.slice(size).forEach(({ body, description }, at) => {
    const refs = [at, at + 1, at + 2].map((other) => `module-${other % agents}`);
    const module = `${head("PromptModule", `module-${at}`)}spec:\n  content: |\n${body.replace(/^(?=.)/gm, "    ")}`;
    const agent = `${head("Agent", `agent-${at}`)}spec: { description: "${description}", promptRefs: [${refs}] }\n`;
    writeFile(join(folder, `agent-${at}.yaml`), `${module}---\n${agent}`);
  });
}

/** Each format writes skills into a folder. */
export const FORMATS = {
  "skill-md": (folder, skills) => {
    for (const { name, description, body } of skills) {
      writeFile(
        join(folder, "skills", name, "SKILL.md"),
        `---\nname: ${name}\ndescription: "${description}"\n---\n${body}`,
      );
    }
  },
  manifests: (folder, skills) => {
    for (const skill of skills) writeFile(join(folder, skill.crew, `${skill.name}.yaml`), manifest(skill));
  },
  chart: (folder, skills) => {
    writeFile(join(folder, "Chart.yaml"), "apiVersion: v2\nname: bench\nversion: 0.1.0\n");
    writeFile(join(folder, "templates/_helpers.tpl"), '{{- define "labels" }}app: bench{{ end }}\n');
    for (const skill of skills) {
      const text = manifest(
        skill,
        "  namespace: {{ .Release.Namespace }}\n",
        '    {{- include "labels" . | nindent 4 }}\n',
      );
      writeFile(
        join(folder, "templates", skill.crew, `${skill.name}.yaml`),
        `{{- if not .Values.disabled }}\n${text}{{- end }}\n`,
      );
    }
  },
  sources: (folder, skills) => {
    for (const { name, description, body, crew } of skills) {
      writeFile(join(folder, crew, `${name}.adl`), `---\ndescription: "${description}"\ncrew: ${crew}\n---\n${body}`);
    }
  },
  "one-file": (folder, skills) =>
    writeFile(join(folder, "skills.yaml"), skills.map((skill) => manifest(skill)).join("---\n")),
};
