import { get, root } from "../net/api.js";

// A browser that can't reach its push service may leave `subscribe` waiting for ever.
const PATIENCE_MS = 15_000;

/** Plain HTTP has none. @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;

// When a notification is tapped, sw.js looks for a page that already shows its room.
if (workers) workers.onmessage = ({ ports }) => ports[0]?.postMessage(location.href);

/** @returns {"ready" | "denied" | "install" | "none"} */
export function availability() {
  if (!workers) return "none";
  // Only an iPhone or iPad has `standalone`, and it has push only on its Home Screen.
  if ("standalone" in navigator && !navigator.standalone) return "install";
  if (!("PushManager" in window)) return "none";
  return Notification.permission === "denied" ? "denied" : "ready";
}

/**
 * The subscription that this browser has, or a new one if that is of no use. It needs permission.
 * @param {Uint8Array<ArrayBuffer>} key @param {string} [dead] An endpoint that the service has ended.
 * @returns {Promise<PushSubscriptionJSON | null>} Null if the browser fails, or never answers.
 */
export function subscribe(key, dead) {
  async function attempt() {
    await navigator.serviceWorker.register(`${root}sw.js`);
    const { pushManager } = await navigator.serviceWorker.ready;
    const old = await pushManager.getSubscription();
    if (old && old.endpoint !== dead && isFor(old, key)) return old.toJSON();
    await old?.unsubscribe();
    const options = { userVisibleOnly: true, applicationServerKey: key };
    return (await pushManager.subscribe(options)).toJSON();
  }
  return new Promise((resolve) => {
    attempt().then(resolve, () => resolve(null));
    setTimeout(resolve, PATIENCE_MS, null);
  });
}

export async function unsubscribe() {
  const subscription = await (await registration())?.pushManager?.getSubscription();
  await subscription?.unsubscribe();
}

/** @param {string} code */
export async function clearNotifications(code) {
  const shown = await (await registration())?.getNotifications({ tag: code });
  for (const notification of shown ?? []) notification.close();
}

const registration = () => workers?.getRegistration(root);

export async function serverKey() {
  const { key } = await get("push");
  const bytes = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}

/** @param {PushSubscription} subscription @param {Uint8Array} key */
const isFor = ({ options }, key) =>
  String(new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0))) === String(key);
