import { labelOfParameter, parametersOf, signatureOfTool } from "@adl/model";
import { fromFileOffset } from "@adl/parser";
import type { SignatureHelp } from "vscode-languageserver/node";
import { blockAt, isScenario, toolCallAt, type Document } from "../document.ts";

export function signatureHelp(document: Document, offset: number): SignatureHelp | null {
  const block = blockAt(document.syntax, offset);
  if (!block || isScenario(block)) return null;
  const call = toolCallAt(document, block, fromFileOffset(block.content, offset));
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
