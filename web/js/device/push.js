import { get, root } from "../net/api.js";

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

/** Call it within a tap, or Safari won't ask. Null means that the person said no. */
export async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") return null;
  await navigator.serviceWorker.register(`${root}sw.js`);
  const [{ pushManager }, key] = await Promise.all([navigator.serviceWorker.ready, serverKey()]);
  const old = await pushManager.getSubscription();
  if (old && !isFor(old, key)) await old.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  return (await pushManager.subscribe(options)).toJSON();
}

/** The subscription that this browser already has, if the server can still send to it. */
export async function current() {
  const subscription = await existing();
  return subscription && isFor(subscription, await serverKey()) ? subscription.toJSON() : null;
}

export async function unsubscribe() {
  await (await existing())?.unsubscribe();
}

/** @param {string} code */
export async function clearNotifications(code) {
  const shown = await (await registration())?.getNotifications({ tag: code });
  for (const notification of shown ?? []) notification.close();
}

const registration = () => workers?.getRegistration(root);

const existing = async () => (await registration())?.pushManager?.getSubscription();

async function serverKey() {
  const { key } = await get("push");
  const bytes = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}

/** @param {PushSubscription} subscription @param {Uint8Array} key */
const isFor = ({ options }, key) =>
  String(new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0))) === String(key);
