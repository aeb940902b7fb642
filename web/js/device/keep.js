/** Fetches the app ahead, so that it plays with no network. sw.js serves what is kept here. */

import { root, sleep } from "../net/api.js";
import { language } from "../strings.js";

const PAGES = ["how", ""];
/** A page's own loading comes first, and those who arrive together are spread out. */
const WAIT_MS = 1500;

/** Its address names the release and the language, so it names the cache too. */
const folder = new URL("../../", import.meta.url).href;

let isBegun = false;

/** It does its work once. What fails is left for the next call, or the next visit. */
export async function keepApp() {
  if (isBegun) return;
  isBegun = true;
  await sleep(WAIT_MS * (1 + Math.random()));
  await keep().catch(() => (isBegun = false));
}

async function keep() {
  // Plain HTTP has no worker, but there an open page finds these in the browser's own cache.
  if (!navigator.serviceWorker) {
    await Promise.all((await files()).map(async (file) => (await fetch(file)).blob()));
    return;
  }
  await navigator.serviceWorker.register(`${root}sw.js`);
  await navigator.serviceWorker.ready;
  const cache = await caches.open(folder);
  // The home page goes in last, so a cache that has it is whole.
  if (!(await cache.match(root))) {
    await cache.addAll(await files());
    for (const path of PAGES) await cache.put(root + path, await page(path));
  }
  const ours = (await caches.keys()).filter((name) => name.startsWith(`${root}static/`));
  // Only older ones go, or two tabs could each delete the other's.
  for (const name of ours.slice(0, Math.max(0, ours.indexOf(folder)))) await caches.delete(name);
}

async function files() {
  const list = await (await fetch(`${folder}kept.txt`)).text();
  return list.split("\n").map((path) => folder + path);
}

/** With its addresses made absolute, since it may stand in for a page at any depth. @param {string} path */
async function page(path) {
  const reply = await fetch(`${root}${path}?lang=${language}`);
  const html = (await reply.text()).replaceAll('="./', `="${root}`);
  if (!html.includes(folder)) throw new Error("Another release answered");
  return new Response(html, { headers: reply.headers });
}
