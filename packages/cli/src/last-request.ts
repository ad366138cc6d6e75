// A reply may not repeat the id of its request. So the id that was last printed in a folder is kept outside the project,
// and "no findings" about an earlier text cannot pass for a review of the present one.

import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";

const pathFor = (cwd: string): string =>
  join(tmpdir(), `adl-request-${createHash("sha256").update(`${homedir()}\0${cwd}`).digest("hex").slice(0, 24)}`);

export function rememberRequest(cwd: string, id: string): void {
  try {
    rmSync(pathFor(cwd), { force: true });
    writeFileSync(pathFor(cwd), id, { flag: "wx" });
  } catch {
    // Without it, the reply's own id still tells.
  }
}

export function lastRequest(cwd: string): string | undefined {
  try {
    return readFileSync(pathFor(cwd), "utf8");
  } catch {
    return undefined;
  }
}
