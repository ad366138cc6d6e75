import { parseYamlDocument, type Span } from "@adl/parser";

/** Where and why a text is not JSON. */
export function jsonProblem(json: string): (Span & { readonly message: string }) | undefined {
  try {
    JSON.parse(json);
    return undefined;
  } catch (error) {
    const { message } = error as Error;
    const position =
      /position (\d+)/.exec(message)?.[1] ??
      /,\s*[\]}]/.exec(json)?.index ??
      parseYamlDocument(json).problems[0]?.start;
    const start = Math.min(Number(position ?? 0), json.length);
    // The engine's message may quote the file, which can hold anything.
    const reason = message.replace(/ in JSON at position.*|, (?:\.\.\.)?"[^]*/, "");
    return { start, end: Math.min(start + 1, json.length), message: `not valid JSON: ${reason}` };
  }
}
