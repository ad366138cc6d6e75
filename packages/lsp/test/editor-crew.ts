/** A small chart with one of each thing that the editor has a feature for. It has no error and no warning. */

export const manifest = (kind: string, name: string, spec: string) => `apiVersion: kubemoot.ai/v1alpha1
kind: ${kind}
metadata:
  name: ${name}
  labels:
    kubemoot.ai/crew: ops
spec:
${spec}`;

const tools = [
  {
    name: "pods_log",
    description: "Read the log of a pod.",
    inputSchema: {
      type: "object",
      properties: {
        name: { type: "string", description: "The pod's name." },
        tail: { type: "integer", description: "How many lines to read, from the end." },
        stream: { type: "string", enum: ["stdout", "stderr"] },
        previous: { type: "boolean", description: "Read the container that last crashed." },
      },
      required: ["name"],
    },
  },
  { name: "events_list", inputSchema: { type: "object", properties: { namespace: { type: "string" } } } },
];

export const SKILL = "templates/crash-loop.yaml";
export const MODULES = "templates/modules.yaml";
export const AGENT = "templates/agent.yaml";
export const SOURCE = "skills/disk-full.adl";
export const FRAGMENT = "fragments/limits.adl";
export const SCENARIO = "fitness/smoke.adl";

export const CREW = {
  "Chart.yaml": "apiVersion: v2\nname: ops\nversion: 0.1.0\n",
  "values.yaml": "cluster: staging\n",
  // The source is never built into the chart.
  "adl.config.json": '{ "crew": "ops", "tools": { "kubernetes": "tools.json" }, "rules": { "stale-output": "off" } }\n',
  "tools.json": JSON.stringify({ tools }, undefined, 2),
  "templates/crew.yaml": manifest("Crew", "ops", "  description: Keeps the cluster healthy.\n  discussion: {}\n"),
  [SKILL]: manifest(
    "Skill",
    "crash-loop",
    `  description: Diagnose a pod that keeps restarting.
  content: |
    DEFINE COMPONENT crash-triage
    DEFINE CONST LOG_LINES AS 200

    WHEN a pod in {{ .Values.cluster }} restarts
      THEN call pods_log(name="<pod>", tail=LOG_LINES)
    NEVER delete a pod to clear its state
`,
  ),
  [MODULES]: [
    manifest(
      "PromptModule",
      "house-style",
      "  order: 10\n  content: |\n    DEFINE COMPONENT answer-format\n    ALWAYS lead with the finding\n",
    ),
    manifest(
      "PromptModule",
      "read-only",
      "  order: 20\n  content: |\n    NEVER change the cluster\n    WHEN you report THEN follow answer-format\n",
    ),
  ].join("---\n"),
  [AGENT]: manifest(
    "Agent",
    "pod-doctor",
    `  description: Knows pods and their logs.
  discussChannels: [kubernetes]
  promptRefs:
    - read-only
    - house-style
  enabledTools:
    - pods_log
    - events_list
`,
  ),
  [SOURCE]: `---
description: Free space on a node whose disk is full.
---
DEFINE COMPONENT disk-triage
INCLUDE "../fragments/limits.adl"
WHEN usage passes DISK_LIMIT THEN call events_list(namespace="<ns>")
`,
  [FRAGMENT]: "DEFINE CONST DISK_LIMIT AS 90\n",
  [SCENARIO]: `DESCRIPTION The crew finds a crashing pod.
DEFINE CONST QUESTION AS "Why does the web pod restart?"
DEFINE CONST MAX_DURATION AS 90 seconds
ASSERT(discussion completes with "done" event within MAX_DURATION)
ASSERT(synthesis CONTAINS "memory")
`,
};
