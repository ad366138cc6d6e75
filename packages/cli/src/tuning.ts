import { readdirSync, readFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { setFlagsFromString } from "node:v8";

/** Below this a run is over before V8 optimises anything. */
const MANY_FILES = 200;

/** Heuristics of V8 that suit a long-lived program and not a run of a second. Both may be changed while it runs. */
const FLAGS = [
  // With the default budget, optimised code is ready only late in the run.
  "--max-inlined-bytecode-size-cumulative=100",
  // A few tree nodes outlive their file, and V8 would then put all of their kind where garbage is costly to collect.
  "--no-allocation-site-pretenuring",
];

/** That of Node 22. Later ones gain nothing, and may not know the flags. */
const LAST_TUNED_V8 = 12;

let isTuned = false;

export function tuneForFiles(count: number): void {
  if (count < MANY_FILES || isTuned) return;
  isTuned = true;
  putHelperThreadsSecond();
  if (parseInt(process.versions.v8) <= LAST_TUNED_V8) for (const flag of FLAGS) setFlagsFromString(flag);
}

/** After a long run, Node would first collect the garbage. On Windows, a terminal may still be waiting for output. */
export function leaveWithoutTidying(): void {
  if (isTuned && process.platform !== "win32") process.exit();
}

/**
 * V8 optimises code on four threads. With fewer cores than that, they keep the thread that checks off its own. On a busy
 * machine they are left as they are, since other programs would then starve them.
 */
function putHelperThreadsSecond(): void {
  try {
    const threads = readdirSync("/proc/self/task");
    const isRunning = (thread: string): boolean =>
      readFileSync(`/proc/self/task/${thread}/stat`, "utf8").includes(") R ");
    const runningInAll = parseInt(readFileSync("/proc/loadavg", "utf8").split(" ")[3] ?? "");
    if (runningInAll > 1 && runningInAll > threads.filter(isRunning).length) return;
    for (const thread of threads.map(Number)) {
      if (thread !== process.pid) setPriority(thread, constants.priority.PRIORITY_BELOW_NORMAL);
    }
  } catch {
    // Only Linux lists its threads, and a process that is already below normal may not raise them.
  }
}
