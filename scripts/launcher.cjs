#!/usr/bin/env node
// The `adl` command. It runs the bundles with V8's code cache, which spares each start the compiling of them.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const RUNTIME = Buffer.from(`${process.version} ${process.versions.v8} ${process.platform} ${process.arch}\n`);

const uncached = [];

/**
 * V8 takes a cache for any source of the same length, and crashes on one from another platform. So a cache starts with
 * the runtime and the whole bundle that made it: comparing those bytes is exact, and quicker than hashing them.
 */
function stampOf(source) {
  return Buffer.concat([RUNTIME, Buffer.from(`${source.length}\n`), source]);
}

function readCache(path, stamp) {
  const cache = existsSync(path) ? readFileSync(path) : undefined;
  return cache?.subarray(0, stamp.length).equals(stamp) ? cache.subarray(stamp.length) : undefined;
}

function load(name) {
  const filename = join(__dirname, `${name}.cjs`);
  const cache = join(__dirname, `${name}.cache`);
  const source = readFileSync(filename);
  const stamp = stampOf(source);
  const cachedData = readCache(cache, stamp);
  const wrapped = `(function (module, exports, require, __filename, __dirname) {${source.toString()}\n})`;
  const script = new Script(wrapped, { filename, cachedData });
  if (!cachedData) uncached.push({ cache, stamp, script });
  const bundle = { exports: {} };
  const requireOrLoad = (path) => (path === "./lsp.cjs" ? load("lsp") : require(path));
  script.runInThisContext()(bundle, bundle.exports, requireOrLoad, filename, __dirname);
  return bundle.exports;
}

/** Saves a cache for each bundle that has run without one. */
function saveCaches() {
  for (const { cache, stamp, script } of uncached)
    writeFileSync(cache, Buffer.concat([stamp, script.createCachedData()]));
}

const { main } = load("main");
if (require.main === module) void main(process.argv.slice(2));
else module.exports = { main, saveCaches };
