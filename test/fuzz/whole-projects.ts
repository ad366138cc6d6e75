// Small projects with no errors, which between them have a file for each reader and settings for each target.
import type { Files } from "../../packages/checker/test/harness.ts";

const json = (value: object) => `${JSON.stringify(value, null, 1)}\n`;

const SKILL_MD = `---
name: pods
description: Diagnose a pod that stays Pending.
metadata: { owner: ops }
---
Read [the guide](references/guide.md), then run \`sh scripts/look.sh\`.

WHEN restarts > 3 AND the node is not cordoned THEN read the logs, unless they are audited
NEVER delete a volume
`;

const CREW = {
  "adl.config.json": json({
    crew: "ops",
    rules: { "duplicate-rule": "error" },
    ignore: ["drafts/"],
    tools: { cluster: "tools.json" },
    harmlessTools: ["pods_list"],
    budgets: { skill: 600, agent: 1200, catalog: 600 },
    kagent: { registry: "registry.example.com/ops", servers: { cluster: { name: "cluster-mcp" } } },
    kiro: { servers: { cluster: { command: "cluster-mcp", args: ["--read-only"] } } },
    a2a: { url: "https://example.com/${crew}", version: "1.0.0" },
  }),
  "tools.json": json({
    tools: [{ name: "pods_list", inputSchema: { type: "object", properties: { namespace: { type: "string" } } } }],
  }),
  "skills/pods.adl": `---
description: Diagnose a pod that stays Pending.
---
DEFINE CONST LIMIT = 3
DEFINE COMPONENT Triage
  WHEN restarts > LIMIT THEN call pods_list(namespace="ops")
  INCLUDE ../fragments/evidence.adl
`,
  "fragments/evidence.adl": "ALWAYS quote the event that you rely on\n",
  "crew.yaml": `apiVersion: kubemoot.ai/v1alpha1
kind: PromptModule
metadata: { name: tone, labels: { kubemoot.ai/crew: ops } }
spec:
  content: |
    NEVER guess
    WHEN a pod is Pending THEN use the pods skill
---
apiVersion: kubemoot.ai/v1alpha1
kind: Agent
metadata: { name: lead, labels: { kubemoot.ai/crew: ops } }
spec:
  description: Leads the crew.
  discussRole: coordinator
  promptRefs: [tone]
---
apiVersion: kubemoot.ai/v1alpha1
kind: Agent
metadata: { name: reader, labels: { kubemoot.ai/crew: ops } }
spec: { description: Reads pods., promptRefs: [tone], enabledTools: [pods_list] }
`,
  "ops.selection.yaml": "crew: ops\nquestions:\n  - ask: Why?\n    skills: [pods]\n",
};

const LIBRARY = {
  "skills/pods/SKILL.md": SKILL_MD,
  "skills/pods/references/guide.md": "# Guide\n\nBack to [the skill](../SKILL.md).\n",
  "skills/pods/scripts/look.sh": "#!/bin/sh\necho pods\n",
  "pods.selection.yaml": "questions:\n  - ask: Why is it Pending?\n    skills: [pods]\n",
  ".gitignore": "drafts/\n*.tmp\n!keep.tmp\n",
  "built/.adl-build.json": json({
    version: 2,
    builds: [
      { project: "..", target: "kubemoot", crew: "ops", sources: { "skill/a": "a.adl" }, files: { "a.yaml": "0" } },
    ],
  }),
};

const CHART = {
  "Chart.yaml": "apiVersion: v2\nname: ops\nversion: 0.1.0\n",
  ".helmignore": "# Drafts\n*.bak\ntemplates/old-?.yaml\ndrafts/\n/[a-c]*.txt\n",
  "values.yaml": "prompts:\n  tone: |\n    NEVER guess\n",
  "files/safety.md": "NEVER delete a volume\n",
  "templates/_helpers.tpl": '{{- define "ops.rules" -}}\nALWAYS name {{ .Release.Name }}\n{{- end }}\n',
  "templates/modules.yaml": `apiVersion: kubemoot.ai/v1alpha1
kind: PromptModule
metadata:
  name: {{ .Release.Name }}-tone
spec:
  content: |
    {{- include "ops.rules" . | nindent 4 }}
    {{- if .Values.strict }}
    {{- .Files.Get "files/safety.md" | nindent 4 }}
    {{- else }}
    {{- .Values.prompts.tone | nindent 4 }}
    {{- end }}
`,
};

const KAGENT = {
  "adl.config.json": json({ tools: { cluster: ["pods_list", "pods_get"] }, harmlessTools: ["cluster/*"] }),
  "agent.yaml": `apiVersion: kagent.dev/v1alpha2
kind: Agent
metadata: { name: lead, namespace: ops }
spec:
  type: Declarative
  description: Leads the crew.
  declarative:
    modelConfig: default
    promptTemplate:
      dataSources:
        - { kind: ConfigMap, name: prompts, alias: shared }
        - { kind: ConfigMap, name: tone }
    systemMessage: |
      You are {{ .AgentName }} in {{ .AgentNamespace | printf "%s" }}.
      {{ include "shared/safety" }}
      {{ include "tone/brief" }}
      ALWAYS call pods_list() first
      {{- range $at, $tool := .ToolNames }}{{ if and $at (ne $tool "a") }}, {{ else }} {{ end }}{{ $tool }}{{ end }}
      {{ with .Description }}{{ . }}{{ end }} {{ len .SkillNames }}
    tools:
      - type: McpServer
        mcpServer: { kind: RemoteMCPServer, name: cluster, toolNames: [pods_list, pods_get] }
`,
  "prompts.yaml":
    "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: prompts, namespace: ops }\ndata:\n  safety: |\n    NEVER delete a volume\n",
  "kustomization.yaml": `namespace: ops
resources:
  - agent.yaml
  - prompts.yaml
configMapGenerator:
  - name: tone
    literals: ["brief=ALWAYS be brief"]
`,
};

const KIRO = {
  ".kiro/agents/lead.json": json({
    name: "lead",
    description: "Leads the crew.",
    prompt: "file://../prompts/lead.md",
    tools: ["read", "shell", "@cluster/pods_list"],
    mcpServers: { cluster: { command: "cluster-mcp" } },
    resources: ["skill://.kiro/skills/**/SKILL.md"],
    permissions: {
      rules: [
        { capability: "shell", match: ["git *"], effect: "allow" },
        { capability: "shell", match: ["rm *"], exclude: ["rm *.tmp"], effect: "deny" },
      ],
    },
  }),
  ".kiro/prompts/lead.md": "ALWAYS run `git status` first\n",
  ".kiro/skills/pods/SKILL.md": "---\nname: pods\ndescription: Diagnose a pod that stays Pending.\n---\nNEVER guess\n",
};

const SCENARIOS = {
  "runs.yaml": `apiVersion: kubemoot.ai/v1alpha1
kind: CrewFitness
metadata: { name: once }
spec:
  crewRef: ops
  testRef: nodes
  ttl: 1h30m
  testContent: |
    DEFINE CONST QUESTION AS "Which nodes are there?"
    DEFINE CONST MAX_DURATION AS 3 minutes
    ASSERT(at least 1 specialist responds with agree)
    ASSERT(synthesis does NOT CONTAIN "I cannot")
`,
  "fitness/pods.adl": `DESCRIPTION The crew names the pods.
DEFINE CONST QUESTION AS "Which pods are there?"
ASSERT(synthesis CONTAINS "checkout" AND "cart")
ASSERT(DEFER synthesis REFLECTS "Names each pod, and invents none.")
`,
  "fitness/nodes.md": `# Nodes

Which nodes are there?

- [x] synthesis is non-empty
* discussion completes within 300 seconds

\`\`\`reflects
Names each node.
\`\`\`
`,
};

export const WHOLE_PROJECTS: Record<string, Files> = { CREW, LIBRARY, CHART, KAGENT, KIRO, SCENARIOS };
