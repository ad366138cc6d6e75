// The direction of imports, types included. docs/architecture.md gives the reasons.

/** Each package may import those before it. */
const LAYERS = ["util", "parser", "secrets", "model", "compiler", "checker", "hosts", "workspace"];
/** The interfaces may import every layer, and these of each other. */
const INTERFACES = { lsp: [], api: [], cli: ["lsp"], "vscode-extension": ["lsp"] };
const WITHOUT_NODE = LAYERS.slice(0, LAYERS.indexOf("workspace"));

const packages = (...names) => `^packages/(?:${names.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });
const mayImport = (name, allowed) =>
  forbid(`imports-of-${name}`, { path: packages(name) }, { path: "^packages/", pathNot: packages(name, ...allowed) });

module.exports = {
  forbidden: [
    forbid("no-cycle", {}, { circular: true }),
    { ...forbid("no-cycle-of-folders", { path: "^packages/" }, { circular: true }), scope: "folder" },
    ...LAYERS.map((name, at) => mayImport(name, LAYERS.slice(0, at))),
    ...Object.entries(INTERFACES).map(([name, others]) => mayImport(name, [...LAYERS, ...others])),
    forbid(
      "packages-by-name",
      { path: "^packages/([^/]+)/" },
      { path: "^packages/", pathNot: ["^packages/$1/", "^packages/[^/]+/src/index\\.ts$"] },
    ),
    forbid("no-node-api", { path: packages(...WITHOUT_NODE) }, { dependencyTypes: ["core"] }),
    forbid(
      "hosts-only-through-the-list",
      { path: "^packages/hosts/src/(?!hosts\\.ts)([^/]+)" },
      { path: "^packages/hosts/src/[^/]+/", pathNot: "^packages/hosts/src/(?:$1|shared)/" },
    ),
    forbid(
      "readers-import-no-checks",
      { path: "^packages/hosts/src/(?:shared/|[^/]+/reader)" },
      { path: "^packages/checker/|/checks/" },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
