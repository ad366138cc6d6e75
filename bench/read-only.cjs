// The floor for any linter on Node: start, list a folder and read its files.
const { readdirSync, readFileSync } = require("node:fs");

function read(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) read(`${folder}/${entry.name}`);
    else readFileSync(`${folder}/${entry.name}`, "utf8");
  }
}

read(process.argv[2]);
