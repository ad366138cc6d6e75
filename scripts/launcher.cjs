#!/usr/bin/env node
// The `adl` command. It runs the bundles with V8's code cache, which spares each start the compiling of them.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const RUNTIME = `${process.version} ${process.versions.v8} ${process.platform} ${process.arch}`;
/** Besides main.cjs: the server, and the libraries that an ordinary check may need. */
const CACHED = ["./lsp.cjs", "./vendor/markdown.cjs", "./vendor/picomatch.cjs"];

const uncached = [];

/**
 * V8 takes a cache for any source of the same length, and crashes on one from another platform. So a cache starts with
 * the runtime and the whole bundle that made it: comparing those bytes is exact, and quicker than hashing them.
 */
function stampOf(source) {
  return [Buffer.from(`${RUNTIME} ${source.length}\n`), source];
}

function readCache(path, stamp) {
  let rest = existsSync(path) ? readFileSync(path) : undefined;
  for (const part of stamp) rest = rest?.subarray(0, part.length).equals(part) ? rest.subarray(part.length) : undefined;
  return rest;
}

function load(name) {
  const filename = join(__dirname, `${name}.cjs`);
  const cache = join(__dirname, `${name}.cache`);
  const source = readFileSync(filename);
  const stamp = stampOf(source);
  const cachedData = readCache(cache, stamp);
  // The build writes ASCII, which needs no decoding.
  const wrapped = `(function (module, exports, require, __filename, __dirname) {${source.toString("latin1")}\n})`;
  const script = new Script(wrapped, { filename, cachedData });
  if (!cachedData) uncached.push({ cache, stamp, script });
  const bundle = { exports: {} };
  const requireOrLoad = (path) => (CACHED.includes(path) ? load(path.slice(2, -4)) : require(path));
  script.runInThisContext()(bundle, bundle.exports, requireOrLoad, filename, __dirname);
  return bundle.exports;
}

/** Saves a cache for each bundle that has run without one. */
function saveCaches() {
  for (const { cache, stamp, script } of uncached)
    writeFileSync(cache, Buffer.concat([...stamp, script.createCachedData()]));
}

const { main } = load("main");
if (require.main === module) void main(process.argv.slice(2));
else module.exports = { main, saveCaches };
