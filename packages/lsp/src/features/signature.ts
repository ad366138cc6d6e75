import { labelOfParameter, parametersOf, signatureOfTool } from "@adl/model";
import { fromFileOffset } from "@adl/parser";
import type { SignatureHelp } from "vscode-languageserver/node";
import { openCallAt } from "../calls.ts";
import { blockAt, isScenario, type Document } from "../document.ts";

export function signatureHelp({ syntax, project }: Document, offset: number): SignatureHelp | null {
  const block = blockAt(syntax, offset);
  if (!block || isScenario(block)) return null;
  const call = openCallAt(block.text, fromFileOffset(block.content, offset), project.environment.catalogue);
  if (!call) return null;
  const { tool, given, argument, typed } = call;
  const parameters = parametersOf(tool);
  const active = parameters.findIndex(({ name }) =>
    argument === undefined ? name.startsWith(typed) && !given.includes(name) : name === argument,
  );
  const signature = {
    label: signatureOfTool(tool),
    documentation: tool.description,
    parameters: parameters.map((parameter) => ({
      label: labelOfParameter(parameter),
      documentation: parameter.description,
    })),
  };
  // An index past the end marks no parameter.
  return { signatures: [signature], activeSignature: 0, activeParameter: active < 0 ? parameters.length : active };
}
