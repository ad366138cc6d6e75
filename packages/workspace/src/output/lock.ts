import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { sha256 } from "../files/digest.ts";
import { errorCode, UsageError } from "../files/errors.ts";
import { childOf } from "../files/paths.ts";
import type { OutputPlace } from "./folder.ts";

const CLAIM = /^\.adl-build\.lock-(\w+)-(\d+)$/;
const PATIENCE_MS = 60_000;
/** A claim from another machine, or one whose process id has been reused, counts for this long. */
const LIFETIME_MS = 5 * 60_000;

/**
 * Runs `work` while no other build writes to the folder. Each build leaves a claim under a name of its own and goes on
 * only if it sees no other, so that of a killed build can be removed at once and with no race.
 */
export async function whileLocked<Result>(place: OutputPlace, work: () => Result): Promise<Result> {
  const { fileSystem, path: folder, shown } = place;
  const host = sha256(hostname()).slice(0, 8);
  const own = `.adl-build.lock-${host}-${process.pid}`;
  const isRival = (name: string): boolean => {
    const [, claimHost, pid] = CLAIM.exec(name) ?? [];
    if (pid === undefined || name === own) return false;
    const age = Date.now() - (fileSystem.stat(childOf(folder, name))?.modified ?? 0);
    if (age < LIFETIME_MS && (claimHost !== host || isRunning(Number(pid)))) return true;
    fileSystem.remove(childOf(folder, name));
    return false;
  };
  const claim = childOf(folder, own);
  fileSystem.remove(claim);
  const start = Date.now();
  while (true) {
    fileSystem.createFile(claim, "");
    try {
      const rival = fileSystem
        .list(folder)
        .map(({ name }) => name)
        .find(isRival);
      if (rival === undefined) return work();
      if (Date.now() - start > PATIENCE_MS)
        throw new UsageError(`another build is writing to ${shown}; if none is running, delete ${shown}/${rival}`);
    } finally {
      fileSystem.remove(claim);
    }
    await sleep(10 + Math.random() * 90);
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
