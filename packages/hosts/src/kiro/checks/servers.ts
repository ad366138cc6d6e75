import { closeTo, didYouMean, quote, type FileContext, type Report } from "@adl/model";
import { findSlip } from "@adl/parser";
import type { KiroAgent } from "../runtime/agent.ts";

/** Selectors that start with @ and name no server. */
const GROUPS = ["builtin", "mcp", "powers"];
/** How other programs name a server and its tool: `@mcp:ledger`, `mcp:ledger/find`, `mcp__ledger__find`. */
const FOREIGN = /^@?mcp(?::|__)(.+?)(?:(?:\/|__)(.+))?$/;

/** Reports each `@server` that the agent cannot have, or that is a slip of one of its own. */
export function checkServerNames(
  { selectors, approved, permissions, servers, otherServers }: KiroAgent,
  _: FileContext,
  report: Report,
): void {
  const patterns = permissions.flatMap(({ capability, match, exclude }) =>
    capability === "mcp" ? [...match, ...exclude] : [],
  );
  for (const use of [...selectors, ...approved]) {
    const [, server, tool] = FOREIGN.exec(use.text) ?? [];
    if (server === undefined) continue;
    const meant = `@${server}${tool === undefined ? "" : `/${tool}`}`;
    report(use, "Kiro names a server as @SERVER, with no mcp before it, so this matches no tool", {
      ...(use.end - use.start === use.text.length ? didYouMean(use, meant) : { help: `write ${meant}` }),
      severity: otherServers ? "warning" : "error",
    });
  }
  const uses = [
    ...selectors
      .filter(({ text }) => text.startsWith("@") && !FOREIGN.test(text))
      .map((use) => ({ use, isSelector: true })),
    ...patterns.filter(({ text }) => !text.startsWith("@")).map((use) => ({ use, isSelector: false })),
  ];
  for (const { use, isSelector } of uses) {
    const from = isSelector ? 1 : 0;
    const [name = ""] = use.text.slice(from).split("/");
    if (name.includes("*") || servers.includes(name) || GROUPS.includes(name) || findSlip(name, ["builtin"])) continue;
    const meant = closeTo(name, servers);
    if (meant === undefined && (otherServers || !isSelector)) continue;
    const span =
      use.end - use.start === use.text.length
        ? { start: use.start + from, end: use.start + from + name.length }
        : undefined;
    report(span ?? use, `this agent defines no server ${quote(name)}, so this matches no tool`, {
      ...((span && didYouMean(span, meant)) ?? { help: "define it under mcpServers, or set includeMcpJson to true" }),
      severity: meant !== undefined && !otherServers ? "error" : "warning",
    });
  }
}
