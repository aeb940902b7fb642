import { bookmarks, dropBookmark } from "../device/rooms.js";
import { root } from "../net/api.js";
import { text } from "../strings.js";
import { Arm } from "../ui/arm.js";
import { h } from "../ui/dom.js";
import { withSheets } from "../ui/lazy.js";

const say = text.missing;
const onclick = () => withSheets((sheets) => sheets.join());
const hand = new Arm().show("waiting", "paper").element;

const code = /\/r\/(\w+)\/?$/.exec(location.pathname)?.[1] ?? "";
const hasExpired = document.documentElement.dataset.expired || bookmarks().includes(code);
const { headline, why } = hasExpired ? say.expired : say;

dropBookmark(code);
document.body.replaceChildren(
  h(
    "main",
    { class: "page side-1" },
    h("header", { class: "bar" }, h("p", { class: "wordmark" }, text.game)),
    h(
      "div",
      { class: "table" },
      h(
        "div",
        { class: "arena" },
        h("div", { class: "board cover side-1" }, h("div", { class: "field" }), hand),
      ),
    ),
    h(
      "div",
      { class: "caption" },
      h("h1", { class: "headline" }, headline),
      h("p", { class: "prompt" }, why),
    ),
    h("div", { class: "side" }, h("button", { class: "button", onclick }, say.retype)),
    h("div", { class: "dock" }, h("a", { class: "button large primary", href: root }, say.newGame)),
  ),
);
