import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const dist = join(root, "dist");

/** Libraries that most runs never use, by import path. Each becomes a file in dist/vendor, loaded on first use. */
const LAZY_LIBRARIES = {
  "gpt-tokenizer/encoding/o200k_base": "tokenizer",
  re2js: "re2",
  picomatch: "picomatch",
  fflate: "zip",
  openai: "openai",
  undici: "undici",
  "@lezer/markdown": "markdown",
};

/** Parts of Node that take milliseconds to load, and that most runs never use. */
const LAZY_BUILT_INS = ["node:child_process", "node:crypto", "node:tty"];

/**
 * Modules that the command loads with `import()`, by import path. Each has a bundle of its own in dist: within one
 * bundle, esbuild would wrap all that such a module imports in functions, which slows every start.
 */
const SEPARATE_BUNDLES = {
  "../mcp/list-tools.ts": "mcp.cjs",
  "../import/run.ts": "import.cjs",
  "@adl/lsp": "lsp.cjs",
};

export const common = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  mainFields: ["module", "main"],
  // The launcher runs the bundle as a script, which has `require` but no `import()`.
  supported: { "dynamic-import": false },
  metafile: true,
  logLevel: "warning",
};

/** Lets the source import a lazy library as usual: each of its exports becomes a getter that loads the file. */
const lazyLibraries = {
  name: "lazy-libraries",
  setup(plugin) {
    plugin.onResolve({ filter: /./, namespace: "lazy" }, ({ path }) => ({ path, external: true }));
    plugin.onResolve({ filter: /^[^.]/ }, ({ path }) =>
      Object.hasOwn(LAZY_LIBRARIES, path) || LAZY_BUILT_INS.includes(path) ? { path, namespace: "lazy" } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => {
      const library = await import(path);
      // The default import of a CommonJS library is this stub itself, so the stub needs that library's members too.
      const members = new Set([...Object.keys(library), ...Object.keys(library.default ?? {})]);
      const names = [...members].filter((name) => name !== "__esModule");
      const getters = names.map((name) => `get ${JSON.stringify(name)}() { return load()[${JSON.stringify(name)}]; }`);
      const file = LAZY_BUILT_INS.includes(path) ? path : `./vendor/${LAZY_LIBRARIES[path]}.cjs`;
      const load = `let library; const load = () => (library ??= require("${file}"));`;
      return { contents: `${load} module.exports = { __esModule: true, ${getters.join(",")} };` };
    });
  },
};

const separateBundles = {
  name: "separate-bundles",
  setup(plugin) {
    plugin.onResolve({ filter: /./ }, ({ path, kind }) =>
      kind === "dynamic-import" && Object.hasOwn(SEPARATE_BUNDLES, path)
        ? { path: `./${SEPARATE_BUNDLES[path]}`, external: true }
        : undefined,
    );
  },
};

/** esbuild escapes other characters than ASCII everywhere but in patterns, which take the same escapes. */
async function buildAscii(options) {
  const result = await build({ ...options, write: false });
  for (const { path, text } of result.outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
    );
  }
  return result;
}

/** Bundles an entry point of ours into dist. Names are kept, for the stack trace of a bug report. */
export function bundle(entryPoint, name, options = {}) {
  return buildAscii({
    ...common,
    entryPoints: [entryPoint],
    plugins: [separateBundles, lazyLibraries],
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: "none",
    lineLimit: 200,
    outfile: join(dist, name),
    ...options,
  });
}

export function bundleLazyLibraries() {
  return Promise.all(
    Object.entries(LAZY_LIBRARIES).map(async ([path, name]) => {
      const hasDefault = "default" in (await import(path));
      const contents = `export * from "${path}";${hasDefault ? `export { default } from "${path}";` : ""}`;
      return buildAscii({
        ...common,
        stdin: { contents, resolveDir: root },
        outfile: join(dist, "vendor", `${name}.cjs`),
        minify: true,
      });
    }),
  );
}

/** Runs a module that imports our TypeScript, which Node 20 cannot load as it is, and gives its exports. */
export async function importTypeScript(name, input) {
  const outfile = join(root, "build", `${name}.cjs`);
  await build({ ...common, ...input, outfile });
  return createRequire(import.meta.url)(outfile);
}
