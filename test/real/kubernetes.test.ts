import { execFileSync } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { adl, folderWith, writeFiles } from "../support/adl.ts";
import { AWKWARD_BODIES, built, documentsIn, exampleWith, manifest, read } from "../support/builds.ts";
import { CORPUS, fromConda, helmBin, withPath } from "./programs.ts";
import { freeAddress, startServer } from "./servers.ts";

const stops = [];
let kubectl: (args: string[], input?: string) => string;

function crd(kind: string, required: string[], properties: object) {
  const plural = `${kind.toLowerCase()}s`;
  const spec = {
    type: "object",
    required,
    properties: { ...properties, order: { type: "integer", format: "int32", default: 100 } },
  };
  const version = {
    name: "v1alpha1",
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: "object", properties: { spec } } },
  };
  return JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.kubemoot.ai` },
    spec: { group: "kubemoot.ai", scope: "Namespaced", names: { kind, plural }, versions: [version] },
  });
}

beforeAll(async () => {
  const bin = fromConda(
    "kubernetes",
    "kube-apiserver",
    "kubernetes-server=1.34.3",
    "kubernetes-client=1.34.3",
    "etcd=3.4.16",
  );
  const cwd = mkdtempSync(join(tmpdir(), "adl-cluster-"));
  stops.push(() => rmSync(cwd, { recursive: true, force: true }));
  const token = randomUUID();
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs1", format: "pem" });
  writeFiles(cwd, { "sa.key": key, "tokens.csv": `${token},admin,1,system:masters\n`, kubeconfig: "" });
  const [client, peer, api] = [`http://${await freeAddress()}`, `http://${await freeAddress()}`, await freeAddress()];
  const flags = (values: object) => Object.entries(values).map(([name, value]) => `--${name}=${value}`);
  const etcd = flags({
    "data-dir": "etcd",
    "listen-client-urls": client,
    "advertise-client-urls": client,
    "listen-peer-urls": peer,
    "initial-advertise-peer-urls": peer,
    "initial-cluster": `default=${peer}`,
  });
  const apiServer = flags({
    "etcd-servers": client,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "secure-port": api.split(":")[1],
    "endpoint-reconciler-type": "none",
    "cert-dir": "certs",
    "token-auth-file": "tokens.csv",
    "authorization-mode": "RBAC",
    "service-account-issuer": `https://${api}`,
    "service-account-key-file": "sa.key",
    "service-account-signing-key-file": "sa.key",
    "service-cluster-ip-range": "127.1.0.0/24",
  });
  stops.push(startServer(join(bin, "etcd"), etcd, cwd), startServer(join(bin, "kube-apiserver"), apiServer, cwd));
  const access = flags({
    kubeconfig: "kubeconfig",
    "cache-dir": "cache",
    server: `https://${api}`,
    "certificate-authority": "certs/apiserver.crt",
    token,
  });
  kubectl = (args, input) =>
    execFileSync(join(bin, "kubectl"), [...access, ...args], {
      cwd,
      input,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 2 ** 26,
    });
  await vi.waitFor(() => kubectl(["get", "namespace", "default"]), { timeout: 120_000, interval: 500 });

  const text = { type: "string", minLength: 1 };
  const definitions = [
    crd("Skill", ["description", "content"], { description: text, content: text }),
    crd("Crew", [], {
      description: text,
      discussion: { type: "object", properties: { enabled: { type: "boolean" } } },
    }),
    crd("Agent", [], {
      description: text,
      discussRole: text,
      ...Object.fromEntries(
        ["discussChannels", "promptRefs", "enabledTools"].map((key) => [key, { type: "array", items: text }]),
      ),
      deployment: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
    }),
    crd("PromptModule", ["content"], { content: { type: "string" } }),
  ];
  if (CORPUS) definitions.push(read(CORPUS, "kagent/kagent.dev_agents.yaml"));
  for (const definition of definitions) kubectl(["create", "-f", "-"], definition);
  await vi.waitFor(() => kubectl(["wait", "--for=condition=established", "crd", "--all"]), { timeout: 60_000 });
});

afterAll(async () => {
  for (const stop of stops.reverse()) await stop();
});

/** The API server must accept a file, and read from it what we do. */
function expectAccepted(...path: string[]) {
  const answer = kubectl(["create", "--dry-run=server", "--validate=strict", "-o", "json", "-f", join(...path)]);
  expect(answer.split(/(?<=\n\})\n(?=\{)/).map((object) => JSON.parse(object))).toMatchObject(documentsIn(...path));
}

test("the API server refuses what the definitions forbid", () => {
  expect(() => kubectl(["apply", "--dry-run=server", "-f", "-"], manifest("Skill", "a", { content: "" }))).toThrow(
    /spec.content/,
  );
});

test("it accepts the stream of the crew that adl init makes", () => {
  const folder = folderWith();
  adl(folder, ["init", "--crew", "ops"]);
  const answer = kubectl(
    ["apply", "--dry-run=server", "--validate=strict", "-f", "-"],
    adl(folder, ["build", "-o", "-"]).stdout,
  );
  expect(answer.match(/^\w+(?=\.kubemoot.* created)/gm)).toEqual([
    "crew",
    "promptmodule",
    "promptmodule",
    "skill",
    "agent",
    "agent",
  ]);
});

test("it reads every body of the ConfigMap and the manifests exactly", () => {
  const bodies = [
    ...AWKWARD_BODIES,
    "\n\tAfter a blank line\n",
    "Carriage\r\nreturns\r\n",
    "1:30",
    "0o17",
    "2001-01-01",
    "y",
    "~",
  ];
  const cwd = folderWith({
    "skills.yaml": bodies.map((content, at) => manifest("Skill", `s${at}`, { content, order: at + 1 })).join("---\n"),
  });
  built(cwd, ["-o", "."]);
  expect(documentsIn(cwd, "ops/manifests.yaml").map(({ spec }) => spec.content)).toEqual(bodies);
  for (const file of ["configmap.yaml", "manifests.yaml"]) expectAccepted(cwd, "ops", file);
});

test("it accepts the example", () => {
  const cwd = exampleWith();
  built(cwd, ["-o", "out"]);
  for (const file of ["configmap.yaml", "manifests.yaml"]) expectAccepted(cwd, "out/on-call", file);
});

test
  .runIf(CORPUS)
  .each([
    { registry: "registry.example.com/skills" },
    { git: { url: "https://git.example.com/ops.git", ref: "v1", path: "out", authSecret: "git-login" } },
    { s3: { uri: "s3://skills/ops", region: "eu-west-1" } },
  ])("kagent's own definition accepts the example's Agents with %j", (attachment) => {
  const kagent = { ...attachment, modelConfig: "small", servers: { metrics: { kind: "Service" } } };
  const a2a = {
    version: "2.1",
    provider: { organization: "Ops", url: "https://example.com" },
    documentationUrl: "https://example.com/docs",
    iconUrl: "https://example.com/icon.png",
  };
  const cwd = exampleWith({}, { kagent, a2a });
  built(cwd, ["--target", "kagent", "-o", "out"]);
  expectAccepted(cwd, "out/agents.yaml");
});

test.runIf(CORPUS)("it accepts a real crew for Kubemoot and kagent, where the coordinator has no MCP tool", () => {
  const tools = {
    kubernetes: join(CORPUS, "mcp/kubernetes.json"),
    prometheus: ["execute_query"],
    sandbox: ["execute_code", "validate_code"],
    artifacts: ["head", "tail", "grep", "count", "rows", "select", "jq"].map((verb) => `artifact_${verb}`),
  };
  const cwd = folderWith({ "adl.config.json": JSON.stringify({ tools }) });
  const chart = join(CORPUS, "homelab-pilot-crew");
  for (const target of ["kubemoot", "kagent"]) {
    const args = [
      chart,
      "-f",
      join(chart, "values-skills.yaml"),
      "--config",
      "adl.config.json",
      "--target",
      target,
      "-o",
      "out",
    ];
    built(cwd, args, { env: withPath(helmBin()) });
  }
  for (const file of ["homelab-pilot/configmap.yaml", "homelab-pilot/manifests.yaml", "agents.yaml"])
    expectAccepted(cwd, "out", file);
  const coordinator = documentsIn(cwd, "out/agents.yaml").find(
    ({ metadata }) => metadata.name === "homelab-coordinator",
  );
  expect(coordinator.spec.declarative.tools.map(({ type }) => type)).toEqual(Array(5).fill("Agent"));
});
