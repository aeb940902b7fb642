/**
 * Tells the style sheets an element's size. Container queries would, but older TVs lack them.
 *
 * `--cw` and `--ch` are hundredths of its width and height, and `data-shape` lists what it is.
 */

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) measure(/** @type {HTMLElement} */ (target));
});

const rem = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/** @param {HTMLElement} element */
export function measure(element) {
  const { clientWidth: width, clientHeight: height, style } = element;
  style.setProperty("--cw", `${width / 100}px`);
  style.setProperty("--ch", `${height / 100}px`);
  style.setProperty("--cmin", `${Math.min(width, height) / 100}px`);
  const shapes = {
    tall: width < 0.95 * height,
    wide: width > 1.1 * height,
    long: width >= 1.6 * height,
    high: height > 19 * rem(),
  };
  const found = Object.entries(shapes).filter(([, holds]) => holds);
  element.dataset.shape = found.map(([shape]) => shape).join(" ");
}

/** @template {HTMLElement} E @param {E} element */
export function measured(element) {
  observer.observe(element);
  return element;
}

// With large text on a small screen, the page scrolls and its rows wrap.
new ResizeObserver(() => {
  const isCramped = Math.min(innerWidth, innerHeight) < 18 * rem();
  requestAnimationFrame(() => document.documentElement.classList.toggle("cramped", isCramped));
}).observe(document.body);

/**
 * How wide words are depends on their letters and the device's fonts, so only the page can tell.
 * Lowers `--scale`, which the style sheet applies to the type, until they fit.
 * @param {HTMLElement} words @param {() => boolean} fit
 */
export function shrinkUntil(words, fit, least = 0.6) {
  for (let scale = 1; scale >= least; scale -= 0.08) {
    words.style.setProperty("--scale", `${scale}`);
    if (fit()) return;
  }
}
