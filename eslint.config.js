// Biome does the linting. This only holds the scripts to the browsers in package.json.
// The methods of built-in types need types to find, so tsconfig.json's `lib` rules out newer ones.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

const ALSO_ON_THE_FLOOR = [
  "class-instance-fields",
  "class-private-fields",
  "class-private-methods",
];

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    // The pages use these only where they exist.
    settings: { polyfills: ["Notification", "navigator.vibrate"] },
    rules: Object.fromEntries(ALSO_ON_THE_FLOOR.map((feature) => [`es-x/no-${feature}`, "off"])),
  },
  { files: ["web/js/floor.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
