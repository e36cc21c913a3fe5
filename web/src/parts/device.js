/** Whether the browser may delete what the referee has saved. */

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
export function isIos() {
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
}

/** Whether this is an app on an iPad's or iPhone's Home Screen. */
export function onHomeScreen() {
  return "standalone" in navigator && navigator.standalone === true && navigator.maxTouchPoints > 0;
}

/** Safari deletes a site's storage after a week without a visit, unless the site is on the Home Screen. */
export function needsHomeScreen() {
  return isIos() && !onHomeScreen();
}

/** Resolves to whether the browser has promised to keep the storage. */
export async function askToPersist() {
  return (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

/** Whether a backup is worth a reminder. */
export async function storageAtRisk() {
  return needsHomeScreen() || !(await navigator.storage?.persisted?.().catch(() => false));
}
