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

/** Safari on a Mac does the same, unless the site is in the Dock. Other browsers there have no "Version/". */
export function needsDock() {
  const inDock = "standalone" in navigator && navigator.standalone === true;
  return /Macintosh.*Version\/.*Safari/.test(navigator.userAgent) && !isIos() && !inDock;
}

/** What the referee can do on this device to have the storage kept. */
export function storageRemedy() {
  if (needsHomeScreen()) return "ios";
  if (needsDock()) return "mac";
  // Over plain http a browser promises nothing, and an app that is installed already can do no more.
  if (!isSecureContext || matchMedia("(display-mode: standalone)").matches || onHomeScreen()) return "backup";
  return /Firefox/.test(navigator.userAgent) ? "firefox" : "install";
}

/** Resolves to whether the browser has promised to keep the storage. */
export async function askToPersist() {
  return (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

/** Whether a backup is worth a reminder. */
export async function storageAtRisk() {
  return needsHomeScreen() || needsDock() || !(await navigator.storage?.persisted?.().catch(() => false));
}
