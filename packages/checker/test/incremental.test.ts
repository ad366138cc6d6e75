import { kagentAgent } from "../../hosts/src/kagent/checks/examples.ts";
import { sourceOf, type Diagnostic } from "@adl/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inCrew, lines, manifest, moduleManifest, withFrontMatter } from "../src/rules/examples.ts";
import { runsOf } from "../../../test/support/runs.ts";
import { projectOf, ROOT, type Files } from "./harness.ts";

const rules = fc.array(
  fc.constantFrom(
    "ALWAYS use tables",
    "NEVER use tables",
    "WHEN asked THEN use tables",
    "WHEN a pod hangs THEN call pods_log",
    "WHEN unsure THEN follow node-stlye",
    "DEFINE COMPONENT lists",
    "WHEN broken",
    "",
  ),
  { maxLength: 4 },
);
const name = fc.constantFrom("node-style", "tone");
const crew = fc.constantFrom("ops", "opps");
const include = fc.constantFrom([], ['INCLUDE "f.adl"'], ['INCLUDE "g.adl"']);
const padding = fc.constantFrom("", "# a comment\n");

const yaml = fc.oneof(
  fc.tuple(name, rules).map(([name, rules]) => moduleManifest(name, "Rules.", ...rules)),
  fc
    .tuple(
      name,
      crew,
      fc.array(name, { maxLength: 2 }),
      fc.constantFrom("", "pods_log", "nodes_top"),
      fc.constantFrom("tooler", "coordinator"),
    )
    .map(([name, crew, refs, tools, role]) =>
      manifest(
        "Agent",
        inCrew(name, crew),
        `promptRefs: [${refs}]`,
        `enabledTools: [${tools}]`,
        `discussRole: ${role}`,
      ),
    ),
  fc.constantFrom(
    manifest("Crew", "name: ops", "description: Ops."),
    moduleManifest("tone", "a").replace("content: |", "content: a: b"),
    kagentAgent("systemMessageFrom: { type: ConfigMap, name: prompts, key: main }"),
    "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: prompts }\ndata: { main: 'WHEN a THEN {b}. WHEN c' }\n",
  ),
);
const source = fc
  .tuple(
    fc.constantFrom("description: Rotate TLS certificates.", "description: Drain a node.", "kind: module\nname: tone"),
    crew,
    include,
    rules,
  )
  .map(([field, crew, include, rules]) => withFrontMatter([field, `crew: ${crew}`], "Rules.", ...include, ...rules));
const fragment = fc.tuple(include, rules).map(([include, rules]) => lines(...include, ...rules));

const edit = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.tuple(
      fc.constantFrom("a.yaml", "b.yaml", "c.yaml", "sub/d.yaml"),
      fc.option(
        fc
          .tuple(padding, fc.array(yaml, { minLength: 1, maxLength: 3 }))
          .map(([above, documents]) => above + documents.join("---\n")),
      ),
    ),
  },
  { weight: 2, arbitrary: fc.tuple(fc.constantFrom("s.adl", "t.adl"), fc.option(source)) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom("f.adl", "g.adl"), fc.option(fragment)) },
);

const shown = (diagnostics: Diagnostic[]) =>
  diagnostics.map(({ rule, start, end, message, help, related }) => [
    rule.id,
    start,
    end,
    message,
    help,
    related?.map(({ file, start }) => [file.path, start]),
  ]);

test("after any edits, what was published equals a fresh check", () => {
  fc.assert(
    fc.property(fc.array(edit, { minLength: 10, maxLength: 40 }), (edits) => {
      const files: Files = {
        "adl.config.json": '{ "budgets": { "agent": 200, "catalog": 200 }, "tools": { "cluster": ["pods_log"] } }',
        "fitness/a.md": "# Nodes\n",
      };
      const project = projectOf(files, true);
      const published = new Map();
      for (const [name, text] of edits) {
        const path = `${ROOT}/${name}`;
        const existed = name in files;
        if (text === null) {
          delete files[name];
          project.removeFile(path);
        } else project.setFile(sourceOf(path, (files[name] = text)));
        if (existed !== name in files) project.pathChanged(path);
        for (const changed of project.takeChanged()) published.set(changed, shown(project.diagnosticsOf(changed)));

        const fresh = projectOf(files);
        for (const path of new Set([...published.keys(), ...fresh.paths()])) {
          expect(published.get(path) ?? [], path).toEqual(shown(fresh.diagnosticsOf(path)));
        }
      }
    }),
    { seed: 1, numRuns: runsOf(150) },
  );
});

test("an edit of one skill's body touches no other file", () => {
  const skill = (at: number, rule: string) =>
    withFrontMatter([`description: Restart service ${at}.`, "crew: ops"], rule);
  const project = projectOf(
    Object.fromEntries([0, 1, 2].map((at) => [`s${at}.adl`, skill(at, "ALWAYS use read-only tools")])),
    true,
  );
  project.takeChanged();
  project.setFile(sourceOf(`${ROOT}/s1.adl`, skill(1, "WHEN broken")));
  expect([...project.takeChanged()]).toEqual([`${ROOT}/s1.adl`]);
});

test("an edit of one document in an open file reads no other body again, and equals a fresh check", () => {
  const document = fc.tuple(name, rules).map(([name, rules]) => moduleManifest(name, "Rules.", ...rules));
  const agent = manifest("Agent", inCrew("a", "ops"), "promptRefs: [node-style, tone]", "enabledTools: [nodes_top]");
  const path = `${ROOT}/modules.yaml`;
  let reused = 0;
  const edits = fc.array(fc.tuple(fc.nat(2), document), { minLength: 5, maxLength: 20 });
  const property = fc.property(edits, (changes) => {
    const project = projectOf({ "agent.yaml": agent }, true);
    const documents: string[] = [];
    for (const [at, text] of changes) {
      const trees = new Set(project.summaryOf(path)?.syntax?.bodies.map(({ tree }) => tree));
      documents[Math.min(at, documents.length)] = text;
      const { syntax } = project.setFile(sourceOf(path, documents.join("---\n")), true);
      reused += syntax.bodies.filter(({ tree }) => trees.has(tree)).length;
      const fresh = projectOf({ "agent.yaml": agent, "modules.yaml": documents.join("---\n") });
      expect(shown(project.diagnosticsOf(path))).toEqual(shown(fresh.diagnosticsOf(path)));
    }
  });
  fc.assert(property, { seed: 2, numRuns: runsOf(150) });
  expect(reused).toBeGreaterThan((runsOf(150) * 4) / 3);
});
