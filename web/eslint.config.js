import js from "@eslint/js";
import globals from "globals";

// It runs from the repository's root, so that it also sees the library's two scripts.
export default [
  js.configs.recommended,
  { files: ["web/page/*.js", "web/c/page/*.js", "src/window/web/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/worker/*.js"], languageOptions: { globals: globals.worker } },
  // These also hand functions to a page.
  { files: ["web/{tests,tools,c/build}/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
