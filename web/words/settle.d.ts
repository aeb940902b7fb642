// The server makes settle.js from web/locales, in the language of the page that imports it.
import type english from "../locales/en.json";

declare const part: (typeof english)["settle"];
export default part;
