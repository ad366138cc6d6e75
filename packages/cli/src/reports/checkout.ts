import { isWithin } from "@adl/model";
import { absolutePath } from "@adl/workspace";

/** A CI service matches paths against its checkout, which it names in a variable, wherever the job has moved to. */
export function checkoutAround(cwd: string, variable: "GITHUB_WORKSPACE" | "CI_PROJECT_DIR"): string {
  const checkout = process.env[variable];
  return checkout && isWithin(absolutePath(checkout), cwd) ? absolutePath(checkout) : cwd;
}
