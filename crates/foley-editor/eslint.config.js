import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// Names come from files, so nothing may ever be parsed as markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": ["error", ...markup],
      "no-restricted-syntax": ["error", "JSXAttribute[name.name='dangerouslySetInnerHTML']"],
    },
  },
  { files: ["browser/**", "build.js"], languageOptions: { globals: globals.node } },
];
