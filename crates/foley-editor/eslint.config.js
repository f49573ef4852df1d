import js from "@eslint/js";
import globals from "globals";

// Names come from files, so nothing may ever be parsed as markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "no-restricted-properties": ["error", ...markup] } },
  { files: ["browser/**"], languageOptions: { globals: globals.node } },
];
