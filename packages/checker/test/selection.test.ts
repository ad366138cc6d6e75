import { describe, expect, test } from "vitest";
import { skillSource } from "../src/rules/examples.ts";
import { diagnosticsIn, projectOf } from "./harness.ts";

function rulesFor(...descriptions: string[]) {
  const files = Object.fromEntries(descriptions.map((text, at) => [`s${at}.adl`, skillSource(JSON.stringify(text))]));
  return diagnosticsIn(projectOf(files)).map(({ rule }) => rule.id);
}

describe("vague descriptions", () => {
  test.each([
    "TODO",
    "TODO: add a description",
    "Description goes here",
    "A helpful skill.",
    "Use this skill whenever it seems appropriate for the user's request.",
    "A powerful, general-purpose assistant that handles a wide range of tasks efficiently.",
    "Ayuda con varias cosas y tareas generales.",
    "Hilft bei verschiedenen Aufgaben.",
    "Помогает с разными задачами.",
    "帮助处理各种事情和一般任务。",
    "...",
  ])("%s", (description) => expect(rulesFor(description)).toEqual(["vague-description"]));

  test.each([
    "DNS",
    "Answer IT support questions.",
    "Helps with Go.",
    "Helps with various Kubernetes things.",
    "Обновляет сертификаты.",
    "証明書を更新する",
    "ต่ออายุใบรับรอง",
    "تجديد الشهادات",
    "प्रमाणपत्र नवीनीकरण",
  ])("%s names a subject", (description) => expect(rulesFor(description)).toEqual([]));
});

describe("overlapping descriptions", () => {
  test.each([
    ["Diagnose a pod stuck in Pending.", "Use this when troubleshooting pods that are stuck in Pending."],
    ["Rotate expired TLS certificates of an ingress.", "Rotating an ingress's expired TLS certs automatically."],
    ["Проверяет квоты и тома пода.", "Проверяет тома и квоту пода."],
    ["检查调度、存储卷和配额。", "检查配额、调度和存储卷"],
    ["تجديد الشهادات المنتهية", "تجديد الشهادات المنتهية."],
  ])("%s / %s", (a, b) => expect(rulesFor(a, b)).toEqual(["overlapping-descriptions"]));

  test.each([
    [
      "Back up and restore a PostgreSQL database in the production cluster.",
      "Back up and restore a MySQL database in the production cluster.",
    ],
    ["Convert CSV files to JSON.", "Convert JSON files to CSV."],
    ["Migrate a database from MySQL to PostgreSQL.", "Migrate a database from PostgreSQL to MySQL."],
    [
      "Use to move Jira issues to Linear, keeping Jira's links.",
      "Use to move Linear issues to Jira, keeping Jira's links.",
    ],
    ["Checks to run before a cluster upgrade.", "Checks to run after a cluster upgrade."],
    ["Diagnose a slow pod that is running on a spot node.", "Diagnose a slow pod that is not running on a spot node."],
    ["Migrate the billing service schema and data.", "Migrate the billing service schema and data, phase 2."],
    ["Diagnose pods.", "Diagnose GPU pods."],
    ["检查存储卷。", "检查证书。"],
  ])("%s / %s can be told apart", (a, b) => expect(rulesFor(a, b)).toEqual([]));

  test("each skill gets at most one finding", () => {
    expect(rulesFor(...Array<string>(50).fill("Rotate TLS certificates."))).toHaveLength(49);
  });
});
