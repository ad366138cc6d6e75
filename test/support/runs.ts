/** How many inputs a slow property test tries: a quarter of `full`, unless ADL_RUNS is `full` or a number. */
export function runsOf(full: number) {
  const asked = process.env.ADL_RUNS;
  return asked === "full" ? full : Number(asked ?? Math.ceil(full / 4));
}
