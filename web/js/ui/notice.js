import { root } from "../net/api.js";
import { text } from "../strings.js";
import { Arm } from "./arm.js";
import { h } from "./dom.js";
import { measured } from "./measure.js";

/**
 * A whole page that says why there is nothing to show, and offers two ways on.
 * @param {{headline: string, why: string}} words @param {HTMLElement} button
 */
export function showNotice({ headline, why }, button) {
  const hand = new Arm().show("waiting", "paper").element;
  const board = h("div", { class: "board cover side-1" }, hand, h("div", { class: "field" }));
  const newGame = h("a", { class: "button large primary", href: root }, text.missing.newGame);
  document.body.replaceChildren(
    h(
      "main",
      { class: "page side-1" },
      h("header", { class: "bar" }, h("p", { class: "wordmark" }, text.game)),
      h("div", { class: "table" }, measured(h("div", { class: "arena" }, board))),
      h(
        "div",
        { class: "caption" },
        h("h1", { class: "headline" }, headline),
        h("p", { class: "prompt" }, why),
      ),
      h("div", { class: "side" }, button),
      h("div", { class: "dock" }, newGame),
    ),
  );
}
