import { lineStartAt } from "../text/lines.ts";
import { childBefore, type YamlNode } from "./nodes.ts";

const CLOSES_FLOW = /^[[{]?["'\s,]*[\]}]/;

/**
 * Marks what a Helm action that ends its line may add to: the innermost collection or empty value that it is indented for,
 * or all those around it if its indent is not known.
 */
export function markSplice(file: string, root: YamlNode, offset: number, indent: number | undefined): void {
  let target = root;
  for (let node: YamlNode | undefined = root; node; node = childBefore(node, offset)?.value) {
    const isEmptyValue = node.kind === "scalar" && node.text === "";
    if (node.kind === "scalar" && !isEmptyValue) {
      if (offset < node.end || (offset === node.end && file[offset - 1] === ":")) mark(node);
      break;
    }
    if (node.kind !== "scalar" && node.flow && CLOSES_FLOW.test(file.slice(node.end, offset))) break;
    const column = columnOf(file, isEmptyValue ? target : node) + (isEmptyValue ? 1 : 0);
    // A list may stand at the column of its key.
    if (indent !== undefined && indent < column) {
      if (indent === column - 1 && isEmptyValue) mark(node);
      break;
    }
    if (node !== root && (indent === undefined || column === columnOf(file, target))) mark(target);
    target = node;
  }
  mark(target);
}

function mark(node: YamlNode): void {
  if (node.kind === "scalar") node.templated = true;
  else node.open = true;
}

function columnOf(file: string, node: YamlNode): number {
  return node.start - lineStartAt(file, node.start);
}
