// Run from the repository's root, since the script that both pages share is in the published crate.

import js from "@eslint/js";
import globals from "globals";

const BROWSER = ["src/**/*.js", "web/page/*.js"];

export default [
  js.configs.recommended,
  { rules: { "no-control-regex": "off", eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } },
  {
    files: BROWSER,
    languageOptions: { globals: globals.browser },
    rules: {
      // A log's text stays text.
      "no-restricted-syntax": ["error", "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe)$/]"],
    },
  },
  { files: ["web/worker/*.js"], languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } } },
  { files: ["web/*.js", "web/tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
