"use strict";

const js = require("@eslint/js");
const globals = require("globals");

const page = "internal/surface/phone/phonepage/**";

module.exports = [
  { ignores: [".tools/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: [page], languageOptions: { globals: globals.node } },
  { files: [page], languageOptions: { globals: globals.browser } },
];
