import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** The packages that each package may import. Imports run one way, from the interfaces down to the parser. */
const allowedImports = {
  parser: [],
  checker: ["parser"],
  compiler: ["parser", "checker"],
  workspace: ["parser", "checker"],
  driver: ["checker", "compiler", "workspace"],
  api: ["parser", "checker", "compiler", "workspace", "driver"],
  lsp: ["parser", "checker", "compiler", "workspace"],
  cli: ["parser", "checker", "compiler", "workspace", "driver", "lsp"],
  // Only for the types of its requests.
  "vscode-extension": ["lsp"],
};
const withoutInputOutput = ["parser", "checker", "compiler"];

const boundaries = Object.entries(allowedImports).map(([name, allowed]) => {
  const patterns = [
    {
      group: ["@adl/*", ...allowed.map((other) => `!@adl/${other}`)],
      message: `${name} may import only: ${allowed.join(", ") || "libraries"}.`,
    },
    { regex: "^\\.\\./.*/src/", message: "Import another package by its name." },
  ];
  if (withoutInputOutput.includes(name)) {
    patterns.push({
      regex: "^(node:)?(fs|child_process|net|https?)(/|$)",
      message: `${name} touches neither the disk nor the network.`,
    });
  }
  return { files: [`packages/${name}/src/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default defineConfig(
  { ignores: ["**/dist/", "build/"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["packages/*/src/**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-unnecessary-condition": ["error", { allowConstantLoopConditions: true }],
    },
  },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  boundaries,
);
