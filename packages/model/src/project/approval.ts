import type { Tool } from "../tools/catalogue.ts";
import type { Config } from "./config.ts";

/** Whether a person must agree to each call. `harmlessTools` speaks for tools whose server has said nothing. */
export function needsApproval({ name, server, risk }: Tool, { harmlessTools = [] }: Config): boolean {
  if (risk !== "unknown") return risk === "destructive";
  return ![name, `${server}/${name}`, `${server}/*`].some((form) => harmlessTools.includes(form));
}
