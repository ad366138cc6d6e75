// The names in adl.config.json, and in the tool lists that it points at.

import {
  CONFIG_FILE,
  configSchema,
  joinPath,
  kindNamedBy,
  yamlStepsTo,
  type Location,
  type NameSymbol,
  type NameUse,
  type ProjectEnvironment,
  type SourceFile,
} from "@adl/model";
import { parseYamlDocument } from "@adl/parser";
import { escapeRegExp } from "@adl/util";
import { occurrencesOf } from "./naming.ts";

function configurationFile({ configFolder, files }: ProjectEnvironment): SourceFile[] {
  return configFolder === undefined ? [] : [files.read(`${configFolder}/${CONFIG_FILE}`)];
}

export function configurationUses(environment: ProjectEnvironment, symbol: NameSymbol): NameUse[] {
  if (symbol.kind !== "resource") return [];
  return configurationFile(environment).flatMap((file) => {
    const spans = occurrencesOf(symbol.name, file.text);
    if (spans.length === 0) return [];
    // JSON is YAML, whose nodes have positions.
    const documents = [
      { ...parseYamlDocument(file.text.replaceAll("\t", " ")), schema: configSchema(environment.registry) },
    ];
    return spans.flatMap((span): NameUse[] => {
      const steps = yamlStepsTo({ documents }, span.start);
      const { value } = steps.at(-1) ?? {};
      const kind =
        value?.kind === "scalar" && value.start === span.start && value.end === span.end
          ? kindNamedBy(steps)
          : undefined;
      if (kind && kind !== symbol.resources[0].kind) return [];
      return [{ file, ...span, symbol, role: kind ? "reference" : "mention" }];
    });
  });
}

/** A saved tool list comes before the configuration, which may list bare names. */
export function toolDefinitions(environment: ProjectEnvironment, name: string): Location[] {
  const { config, configFolder = "", files } = environment;
  const lists = Object.values(config.tools ?? {}).filter((list) => typeof list === "string");
  const matching = (sources: readonly SourceFile[], before: string): Location[] =>
    sources.flatMap((file) => {
      const found = new RegExp(`${before}\\s*${escapeRegExp(JSON.stringify(name))}`).exec(file.text);
      const end = found ? found.index + found[0].length - 1 : 0;
      return found ? [{ file, start: end - name.length, end }] : [];
    });
  const saved = lists.map((list) => files.read(list.startsWith("/") ? list : joinPath(configFolder, list)));
  const described = matching(saved, '"name"\\s*:');
  return described.length > 0 ? described : matching([...saved, ...configurationFile(environment)], "[[,]");
}
