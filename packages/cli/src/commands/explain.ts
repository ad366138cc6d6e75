import { REGISTRY } from "@adl/hosts";
import { closeTo, examplesOf, listOf, quote, type ExampleFile, type Rule } from "@adl/model";
import { UsageError } from "@adl/workspace";
import { Command } from "commander";
import { print, usesColour } from "../output.ts";
import { painter, type Paint } from "../reports/paint.ts";

export function explainCommand(): Command {
  return new Command("explain")
    .description("show a rule's reason and examples, or list the rules")
    .argument("[rule]", "a rule id, such as missing-then")
    .action((id: string | undefined) => {
      const paint = painter(usesColour());
      print(id === undefined ? ruleList(paint) : rulePage(findRule(id), paint));
    });
}

function findRule(id: string): Rule {
  const rule = REGISTRY.rules.get(id);
  if (rule) return rule;
  const ids = [...REGISTRY.rules.keys()];
  const slip = closeTo(id, ids);
  const near = slip === undefined ? ids.filter((each) => id.length > 2 && each.includes(id)) : [slip];
  const advice = near.length > 0 ? `did you mean ${listOf(near.map(quote), "or")}?` : "adl explain lists the rules";
  throw new UsageError(`there is no rule ${quote(id)}; ${advice}`);
}

function ruleList(paint: Paint): string {
  const width = Math.max(...[...REGISTRY.rules.keys()].map(({ length }) => length));
  const row = ({ id, severity, finds }: Rule): string =>
    `  ${id.padEnd(width)}  ${paint(severity, severity.padEnd("warning".length))}  ${finds}\n`;
  const groups = Object.entries(REGISTRY.ruleGroups).map(
    ([title, rules]) => `${paint("strong", title)}\n${rules.map(row).join("")}`,
  );
  return `${groups.join("\n")}\nFor a rule's reason and examples, run: adl explain <rule>\n`;
}

function rulePage(rule: Rule, paint: Paint): string {
  const { bad, good } = examplesOf(rule);
  const example = ({ path, text }: ExampleFile): string =>
    (path === undefined ? "" : `  ${paint("gutter", path)}\n`) + text.replace(/^(?=.)/gm, "    ");
  const blocks = [
    `${paint("strong", rule.id)} (${paint(rule.severity, rule.severity)})`,
    wrapped(`${rule.finds}.`),
    wrapped(rule.why),
    paint("error", "Reported:"),
    ...bad.map(example),
    paint("good", "Write instead:"),
    ...good.map(example),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function wrapped(paragraph: string): string {
  return paragraph.replace(/(\S.{0,79})(?: +|$)/g, "$1\n").trimEnd();
}
