#!/usr/bin/env node
// The `adl` command. It runs the bundle with V8's code cache, which spares each start the compiling of that bundle.
// V8 rejects a cache from another version of Node, and then compiles as usual.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const filename = join(__dirname, "main.cjs");
const cache = join(__dirname, "main.cache");
const script = new Script(
  `(function (module, exports, require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`,
  {
    filename,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  },
);
const bundle = { exports: {} };
script.runInThisContext()(bundle, bundle.exports, require, filename, __dirname);

if (require.main === module) void bundle.exports.main(process.argv.slice(2));
else module.exports = { main: bundle.exports.main, saveCache: () => writeFileSync(cache, script.createCachedData()) };
