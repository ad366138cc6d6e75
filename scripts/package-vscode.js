// Makes dist/adl-<version>.vsix from a finished build. It holds the whole `adl` command, and needs nothing installed.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { common, dist, importTypeScript, root } from "./bundle.js";
import { noticesFor } from "./notices.js";

const source = join(root, "packages/vscode-extension");
const stage = join(root, "build/vscode-extension");
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const copy = (from, names, to = "") =>
  names.forEach((name) => cpSync(join(from, name), join(stage, to, name), { recursive: true }));

rmSync(stage, { recursive: true, force: true });
const { metafile } = await build({
  ...common,
  entryPoints: [join(source, "src/extension.ts")],
  outfile: join(stage, "extension.cjs"),
  external: ["vscode"],
  minify: true,
});
writeFileSync(join(stage, "THIRD-PARTY-NOTICES.txt"), noticesFor([metafile]));

const { version } = readJson(root, "package.json");
const manifest = { ...readJson(source, "package.json"), version, devDependencies: undefined, files: ["**"] };
const { REGISTRY } = await importTypeScript("hosts", { entryPoints: [join(root, "packages/hosts/src/index.ts")] });
manifest.contributes.taskDefinitions[0].properties.target.enum = [...REGISTRY.targets.keys()];
writeFileSync(join(stage, "package.json"), JSON.stringify(manifest, undefined, 2));
const { grammars, jsonValidation } = manifest.contributes;
copy(source, ["language-configuration.json", "preview.css", "media", "walkthrough"]);
// VS Code and its marketplace show a README's pictures only from the web. The argument is where this package's folder is published.
const [baseImagesUrl] = process.argv.slice(2);
const readme = readFileSync(join(source, "README.md"), "utf8");
writeFileSync(join(stage, "README.md"), baseImagesUrl ? readme : readme.replace(/^!\[.*\n\n/gm, ""));
copy(root, ["LICENSE", ...grammars.map(({ path }) => path), ...jsonValidation.map(({ url }) => url)]);
// The code cache fits only the Node that made it, and the editor brings its own.
const commandFiles = readdirSync(dist).filter((name) => !/^api\.|\.(?:cache|vsix)$/.test(name));
copy(dist, commandFiles, "cli");

await createVSIX({
  cwd: stage,
  packagePath: join(dist, `adl-${version}.vsix`),
  dependencies: false,
  baseImagesUrl,
  allowMissingRepository: true,
});
