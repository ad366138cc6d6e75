import { redactSecrets } from "@adl/secrets";
import { expect, test } from "vitest";
import { skillSource } from "../src/rules/examples.ts";
import { diagnosticsIn, projectOf } from "./harness.ts";

/** Made up, and put together here so that no scanner takes this file for a leak. */
const random = "Zq81mXw3LtB0vKe7RyN5cHd2UaG9sJf4PoW6k3Xb";

test.each([
  ["gh", `p_${random.slice(0, 36)}`],
  ["glpat", `-${random.slice(0, 20)}`],
  ["AK", "IAQ7M2X9TLB4VK3RYN"],
  ["aws_secret_access_key = ", random],
  ["xox", `b-2481-9917-${random.slice(0, 24)}`],
  ["sk", `-ant-api03-${random}`],
  ["AI", `za${random.slice(0, 35)}`],
  ["ey", `J${random}.eyJ${random}.${random}`],
  ["Authorization: Bearer ", random],
  ["api_key: ", random],
  ["Authorization: Basic ", random],
  ["DefaultEndpointsProtocol=https;AccountKey=", `${random}==`],
  ["curl -s -u admin:", random.slice(0, 14)],
  ["kubectl --token ", random],
  ["hv", `s.${random}`],
  ["gl", `sa_${random}`],
  ["S", `G.${random.slice(0, 22)}.${random}`],
  ["mysql://root:", "t7Kq-2vXw9z@db"],
  ["-----BEGIN PRIVATE ", `KEY-----\n${random}${random}\n-----END PRIVATE KEY-----`],
])("%s… is found, and shown nowhere", (head, tail) => {
  const rule = `ALWAYS use ${head}${tail}`;
  const diagnostics = diagnosticsIn(
    projectOf({ "a.adl": skillSource("Log in to the registry.", rule, rule.replace("ALWAYS", "NEVER")) }),
  );
  const telltale = /Zq81mX|Q7M2X9|t7Kq/;
  expect(diagnostics.filter((found) => found.rule.id === "secret-in-prompt")).toHaveLength(2);
  expect(diagnostics.map(({ message, help }) => message + help).join()).not.toMatch(telltale);
  expect(redactSecrets(rule)).not.toMatch(telltale);
  expect(redactSecrets(rule)).toHaveLength(rule.length);
});

test("a description goes to a model too", () => {
  const [found] = diagnosticsIn(projectOf({ "a.adl": skillSource(`Log in with gh${"p"}_${random}`) }));
  expect(found.rule.id).toBe("secret-in-prompt");
});

test("a password that may be a manual's sample is a warning, and a random one an error", () => {
  const levelOf = (value: string) =>
    diagnosticsIn(projectOf({ "a.adl": skillSource("Log in to the registry.", `ALWAYS use password: ${value}`) })).map(
      ({ rule, severity }) => `${severity} ${rule.id}`,
    );
  expect(levelOf("Winter2031")).toEqual(["warning secret-in-prompt"]);
  expect(levelOf(random)).toEqual(["error secret-in-prompt"]);
});
