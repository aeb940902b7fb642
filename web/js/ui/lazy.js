import { root } from "../net/api.js";
import { text } from "../strings.js";
import { toast } from "./toast.js";

/**
 * The sheets are fetched when first wanted, to keep a guest's first load small.
 * @param {(sheets: typeof import("../sheets/index.js")) => unknown} open
 */
export async function withSheets(open) {
  // A browser never retries a failed import, and an upgrade can end old files. A reload mends both.
  const sheets = await import("../sheets/index.js").catch(async () => {
    const reply = await fetch(`${root}healthz`).catch(() => null);
    if (reply?.ok) location.reload();
    else toast(text.unreachable);
  });
  if (sheets) open(sheets);
}
