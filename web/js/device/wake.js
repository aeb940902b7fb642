/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
/** @type {WakeLockSentinel | undefined} */
let held;
let isWanted = false;

/** Hold the screen on, or let it sleep. @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  // Hiding the page releases the lock, so it has to be asked for again on return.
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").then(
      (granted) => (held = granted),
      () => undefined,
    );
  } else {
    lock?.then((granted) => granted?.release());
    lock = undefined;
  }
}

// An iPhone grants the lock only within a tap, and can take it back at any time.
addEventListener("click", () => {
  if (!held || held.released) lock = undefined;
  keepAwake(isWanted);
});
document.addEventListener("visibilitychange", () => keepAwake(isWanted));

/** Call `action` whenever the page may have been asleep or cut off. @param {(event: Event & {persisted?: boolean}) => void} action */
export function onWaking(action) {
  document.addEventListener("visibilitychange", action);
  addEventListener("pageshow", action);
  addEventListener("online", action);
}
