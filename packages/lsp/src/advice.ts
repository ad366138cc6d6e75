// The advice of a check or a build names flags of the command. An editor asks for their values instead.

const BUILD = "run ADL: Build Project";
const INTO_CHART = "run adl build --target helm -o CHART";

export function advisesBuildIntoChart(help: string | undefined): boolean {
  return help?.includes(INTO_CHART) === true;
}

export function withoutFlags(help: string): string {
  return help
    .replace(INTO_CHART, `${BUILD} for "this chart"`)
    .replace(/adl review --dismiss .*/, "dismiss it with a quick fix")
    .replace("pass --crew NAME", `${BUILD}, which asks for the crew`)
    .replace(/^choose one with .*--(crew|namespace).*/, `${BUILD}, which asks for the $1`);
}

/** The flag that would mend a problem, by its advice. */
export function flagAdvisedBy(help: string | undefined): "crew" | "namespace" | undefined {
  return (["crew", "namespace"] as const).find((flag) => help?.includes(`--${flag}`));
}
