import type { FileContext } from "@adl/model";
import {
  BranchMap,
  countLeading,
  FileSlice,
  outlineHelm,
  stringLiteral,
  toFileSpan,
  tokensOf,
  type HelmOutline,
  type MappedText,
  type Span,
} from "@adl/parser";

/** The outline of a template that stands inside a file, such as a `define`, with its places as offsets in that file. */
export function outlineInner(file: string, source: MappedText): HelmOutline {
  const inner = outlineHelm(source.text);
  const actions = inner.actions.map((action) => ({ ...action, ...toFileSpan(source, action) }));
  const branches = new BranchMap();
  for (const { start, kind } of inner.actions)
    if (kind !== "print" && kind !== "silent") branches.enter(source.fileStart(start), inner.branches.at(start));
  const yaml: MappedText = {
    text: inner.yaml.text,
    fileStart: (offset) => source.fileStart(inner.yaml.fileStart(offset)),
    fileEnd: (offset) => source.fileEnd(inner.yaml.fileEnd(offset)),
  };
  return { ...inner, file: new FileSlice(file), yaml, actions, branches, definitions: [] };
}

/** Reads with another outline in place of the file's. */
export function withinOutline(context: FileContext, outline: HelmOutline, read: () => void): void {
  const { helm } = context;
  context.helm = outline;
  read();
  context.helm = helm;
}

/** The `define` blocks of a template: each one's name, and what stands between its two actions. */
export function namedTemplatesOf({ actions, definitions }: HelmOutline): (Span & { readonly name: string })[] {
  return definitions.flatMap(({ start, end }) => {
    const opener = actions[countLeading(actions, (action) => action.start < start)];
    const closer = actions[countLeading(actions, (action) => action.end < end)];
    const name = opener && stringLiteral(tokensOf(opener)[1] ?? "");
    return opener && closer && name !== undefined ? [{ name, start: opener.end, end: closer.start }] : [];
  });
}
