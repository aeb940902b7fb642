/** @typedef {{text: string, url: string}} Message */

/**
 * Open the system's share sheet. False means that there is none, as on plain http.
 * @param {ShareData} message
 */
export async function share(message) {
  try {
    await navigator.share(message);
    return true;
  } catch (error) {
    return /** @type {Error} */ (error).name === "AbortError";
  }
}
