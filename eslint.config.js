// Biome does the linting, and forbids circles of imports. This holds the scripts to their layers,
// and to the browsers in package.json.
// The methods of built-in types need types to find, so tsconfig.json's `lib` rules out newer ones.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

/** Lowest first. A folder imports only from the layers before its own. */
const LAYERS = [
  ["net"],
  ["play"],
  ["device"],
  ["ui"],
  ["sheets"],
  ["room", "tournament"],
  ["settle", "offline"],
  ["pages"],
];

const ALSO_ON_THE_FLOOR = [
  "class-instance-fields",
  "class-private-fields",
  "class-private-methods",
];

const IMPORTS =
  ":matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)";

/** By syntax, since `no-restricted-imports` doesn't see `import()`. In a selector, / is \x2f. */
function forbid(files, folders) {
  const selector = String.raw`${IMPORTS}[source.value=/^[.\x2f]+(${folders.join("|")})\x2f/]`;
  const message = "Import only from a lower layer. eslint.config.js lists them.";
  return { files: [files], rules: { "no-restricted-syntax": ["error", { selector, message }] } };
}

const layers = LAYERS.slice(0, -1).flatMap((layer, height) => {
  const notLower = LAYERS.slice(height).flat();
  const besides = (folder) => notLower.filter((other) => other !== folder);
  return layer.map((folder) => forbid(`web/js/${folder}/**`, besides(folder)));
});

export default [
  { ignores: ["web/built/"] },
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    // The pages use these only where they exist.
    settings: { polyfills: ["Notification", "navigator.vibrate"] },
    rules: Object.fromEntries(ALSO_ON_THE_FLOOR.map((feature) => [`es-x/no-${feature}`, "off"])),
  },
  { files: ["web/js/floor.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  forbid("web/js/*.js", LAYERS.flat()),
  ...layers,
];
