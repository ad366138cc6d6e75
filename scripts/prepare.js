// Makes all that the package holds. npm runs this before it packs, and when it installs from a git URL.
import { existsSync } from "node:fs";

// For a global install from git, npm runs this without having installed the development dependencies.
if (!existsSync(new URL("../node_modules/esbuild", import.meta.url))) await import("./install.js");
await import("./build.js");
await import("./build-types.js");
