// The server makes sheets.js from web/locales, in the language of the page that imports it.
import type english from "../locales/en.json";

declare const part: (typeof english)["sheets"];
export default part;
