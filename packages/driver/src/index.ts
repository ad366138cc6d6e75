export { errorsIn, load, noSuch, requireCrew, type InputOptions, type Loaded } from "./load.ts";
export { blockersOf, compileLoaded, rendersCharts, type TargetOptions } from "./steps.ts";
