// The server makes languages.js from web/locales: each language's own name, by its tag.
declare const names: Record<string, string>;
export default names;
