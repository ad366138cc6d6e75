#!/usr/bin/env node
// The `adl` command. It runs the bundles with V8's code cache, which spares each start the compiling of them.
// V8 rejects a cache from another version of Node, and then compiles as usual.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const scriptsByCache = new Map();

function load(name) {
  const filename = join(__dirname, `${name}.cjs`);
  const cache = join(__dirname, `${name}.cache`);
  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(source, { filename, cachedData });
  if (!cachedData) scriptsByCache.set(cache, script);
  const bundle = { exports: {} };
  const requireOrLoad = (path) => (path === "./lsp.cjs" ? load("lsp") : require(path));
  script.runInThisContext()(bundle, bundle.exports, requireOrLoad, filename, __dirname);
  return bundle.exports;
}

/** Saves a cache for each bundle that has run without one. */
function saveCaches() {
  for (const [cache, script] of scriptsByCache) writeFileSync(cache, script.createCachedData());
}

const { main } = load("main");
if (require.main === module) void main(process.argv.slice(2));
else module.exports = { main, saveCaches };
