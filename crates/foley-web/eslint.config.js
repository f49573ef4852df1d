import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["js/worklet.js", "browser/page/tap.js"], languageOptions: { globals: globals.audioWorklet } },
  { files: ["browser/*.js"], languageOptions: { globals: globals.node } },
];
