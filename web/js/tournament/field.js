import { number } from "../language.js";
import { art, fill, h, set } from "../ui/dom.js";
import { words } from "./strings.js";

/** @import {Tournament} from "./protocol.js" */

/** In a larger field each fist stands for several players. */
const MOST_FISTS = 240;
/** It has no factor in common with any size, so stepping by it visits every fist once. */
const STRIDE = 241 * 7919;

/** The field shrinking: a fist for each player, and the number who are still in. */
export class Field {
  #fists = h("div", { class: "fists", "aria-hidden": "true" });
  #left = h("p", { class: "still-in" });
  element = h("div", { class: "board whole-field" }, this.#fists, this.#left);

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#fists);
  }

  /** The largest fists that all fit. */
  #fit() {
    const { clientWidth, clientHeight, childElementCount } = this.#fists;
    const cells = Array.from({ length: childElementCount }, (_, index) =>
      Math.min(
        clientWidth / (index + 1),
        clientHeight / Math.ceil(childElementCount / (index + 1)),
      ),
    );
    set(this.#fists, { "--cell": `${Math.floor(Math.max(0, ...cells))}px` });
  }

  /** @param {Tournament} tournament */
  draw({ players, left }) {
    const size = Math.min(players, MOST_FISTS);
    if (this.#fists.childElementCount !== size) {
      const fists = Array.from({ length: size }, (_, fist) =>
        h("i", { class: `side-${(fist * 5 + (fist >> 3)) % 8}` }, art("rock")),
      );
      this.#fists.replaceChildren(...fists);
      this.#fit();
    }
    const standing = Math.ceil((size * left) / players);
    for (const [fist, element] of [...this.#fists.children].entries()) {
      element.classList.toggle("gone", (fist * STRIDE) % size >= standing);
    }
    fill(this.#left, h("b", {}, number(left)), words.host.stillIn);
  }
}
