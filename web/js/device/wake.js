/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** Hold the screen on, or let it sleep. @param {boolean} wanted */
export function keepAwake(wanted) {
  // Hiding the page releases the lock, so it has to be asked for again on return.
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

/** Call `action` whenever the page may have been asleep or cut off. @param {(event: Event & {persisted?: boolean}) => void} action */
export function onWaking(action) {
  document.addEventListener("visibilitychange", action);
  addEventListener("pageshow", action);
  addEventListener("online", action);
}
