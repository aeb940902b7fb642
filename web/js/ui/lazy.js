import { root } from "../net/api.js";
import { text } from "../strings.js";
import { toast } from "./toast.js";

/**
 * A browser never retries a failed import, and an upgrade or a login that has lapsed can make one
 * fail. A reload mends all three, but only if the site is there to answer it.
 * @template Module @param {Promise<Module>} loading @param {(module: Module) => unknown} use
 */
export async function whenLoaded(loading, use) {
  const loaded = await loading.catch(async () => {
    const reply = await fetch(root, { cache: "no-store", redirect: "manual" }).catch(() => null);
    if (reply && reply.status < 500) location.reload();
    else toast(text.unreachable);
  });
  if (loaded) use(loaded);
}

/**
 * The sheets are fetched when first wanted, to keep a guest's first load small.
 * @param {(sheets: typeof import("../sheets/index.js")) => unknown} open
 */
export const withSheets = (open) => whenLoaded(import("../sheets/index.js"), open);
