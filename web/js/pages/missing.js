import { dropBookmark, keptToken } from "../device/rooms.js";
import { text } from "../strings.js";
import { h } from "../ui/dom.js";
import { withSheets } from "../ui/lazy.js";
import { showNotice } from "../ui/notice.js";

const say = text.missing;
const onclick = () => withSheets((sheets) => sheets.join());

const code = /\/r\/(\w+)\/?$/.exec(location.pathname)?.[1] ?? "";
const hasExpired = document.documentElement.dataset.expired || keptToken(code);

dropBookmark(code);
showNotice(hasExpired ? say.expired : say, h("button", { class: "button", onclick }, say.retype));
