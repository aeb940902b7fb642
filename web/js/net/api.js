const page = document.documentElement.dataset;

/** The site's root. It is fixed at load, since the page's own address changes with play. */
export const root = new URL(page.root ?? "./", location.href).href;

/** The site's root, as another device would reach it. */
export const siteLink = page.publicUrl ? `${page.publicUrl}/` : root;

/** Open one of the site's pages. @param {string} path */
export const goTo = (path) => location.assign(root + path);

/** @param {string} code */
export const roomLink = (code) => `${siteLink}r/${code}`;

/** @param {string} path @param {unknown} body @param {AbortSignal} [signal] */
const send = (path, body, signal) =>
  fetch(`${root}api/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** `AbortSignal.timeout`, which older browsers lack. @param {number} milliseconds */
export function timeLimit(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/** The reply may be a refusal. @param {Parameters<typeof send>} request */
export const post = async (...request) => (await send(...request)).json();

/** @param {string} path */
export const get = async (path) => (await fetch(`${root}api/${path}`)).json();

/** The address of a picture of `text` as a QR code. @param {string} text */
export async function qrCode(text) {
  const reply = await send("qr", { text });
  if (!reply.ok) throw new Error(`No QR code: ${reply.status}`);
  return `data:image/svg+xml,${encodeURIComponent(await reply.text())}`;
}
