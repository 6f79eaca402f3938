import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

const withoutTemplateTags = {
  preprocess: (text) => [text.replace(/\{%.*?%\}/g, "")],
  postprocess: (messages) => messages.flat(),
};

export default [
  { ignores: [".venv/", ".installed_cache/", "htmlcov/"] },
  {
    // A library's style is its own. It is only checked against the oldest browsers, below.
    ignores: ["static/vendor/**"],
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-empty": ["error", { allowEmptyCatch: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // Only what the browsers listed in package.json have. Safari 15.0 has all of ES2021.
    files: ["static/**/*.js", "templates/**/*.js"],
    plugins: { compat, "es-x": esx },
    // reminders.js looks for Notification before it offers push.
    settings: { "es-x": { aggressive: true }, polyfills: ["Notification"] },
    rules: {
      ...esx.configs["flat/restrict-to-es2021"].rules,
      // Without types, these take an array's own methods for those of an iterator or a set.
      ...Object.fromEntries(Object.keys(esx.rules).filter((name) => name.startsWith("no-iterator-prototype")).map((name) => [`es-x/${name}`, "off"])),
      "compat/compat": "error",
      // The plugins see neither of these.
      "no-restricted-properties": ["error", { object: "AbortSignal", message: "Use an AbortController: Safari 15 has little else." }],
      "no-restricted-syntax": ["error", { selector: ":matches(Literal[value=/:has\\(/], TemplateElement[value.raw=/:has\\(/])", message: "Firefox 115 has no :has()." }],
    },
  },
  { files: ["static/**/*.js"], languageOptions: { globals: { ...globals.browser, htmx: "readonly", Idiomorph: "readonly" } } },
  {
    files: ["templates/**/service_worker.js"],
    languageOptions: { globals: globals.serviceworker },
    processor: withoutTemplateTags,
  },
];
