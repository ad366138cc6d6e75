import { mayHaveFrontMatter } from "@adl/model";
import { entriesOf, itemsOf, toFileSpan, trimBlanks, walk, type Span, type YamlNode } from "@adl/parser";
import type { FoldingRange } from "vscode-languageserver/node";
import { blocksOf, type Document } from "../document.ts";
import { positionOf } from "../positions.ts";

/** An editor that gets ranges stops folding by indentation, so the YAML around the ADL is folded too. */
export function foldingRanges({ file, syntax }: Document): FoldingRange[] {
  const endLines = new Map<number, number>();
  const fold = ({ start, end }: Span): void => {
    const first = positionOf(file, start).line;
    const last = positionOf(file, trimBlanks(file.text, start, end)).line;
    if (last > (endLines.get(first) ?? first)) endLines.set(first, last);
  };
  // An alias repeats a node.
  const seen = new Set<YamlNode | undefined>();
  const foldYaml = (node: YamlNode | undefined): void => {
    if (seen.has(node)) return;
    seen.add(node);
    for (const { key, value } of [...entriesOf(node), ...itemsOf(node).map((item) => ({ key: item, value: item }))]) {
      fold({ start: key.start, end: value.end });
      foldYaml(value);
    }
  };
  for (const { root, start, end } of syntax.documents) {
    // Front matter folds from its opening line.
    fold({ start: mayHaveFrontMatter(file.path) ? 0 : (root?.start ?? start), end: root?.end ?? end });
    foldYaml(root);
  }
  for (const { tree, content } of blocksOf(syntax)) walk(tree.statements, (node) => fold(toFileSpan(content, node)));
  return [...endLines]
    .map(([startLine, endLine]) => ({ startLine, endLine }))
    .sort((a, b) => a.startLine - b.startLine);
}
