import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig(
  js.configs.recommended,
  {
    files: ["page/**"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { globals: globals.browser, parserOptions: { projectService: true } },
    rules: { "no-restricted-properties": ["error", ...asMarkup.map((property) => ({ property, message: "Users' text must stay text." }))] },
  },
  { files: ["browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
