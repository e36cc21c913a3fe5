/** Keeps the screen on while a fight is under way. */
import { useEffect } from "../ui.js";

/** @param {boolean} wanted */
export function useWakeLock(wanted) {
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return;
    /** @type {Promise<WakeLockSentinel | null>} */
    let lock = Promise.resolve(null);
    // The lock is lost whenever the page is hidden, and Safari grants it only after a tap.
    function hold() {
      lock = lock.then((held) =>
        (held && !held.released) || document.hidden
          ? held
          : navigator.wakeLock.request("screen").catch(() => null),
      );
    }
    const events = ["visibilitychange", "click"];
    for (const event of events) document.addEventListener(event, hold);
    hold();
    return () => {
      for (const event of events) document.removeEventListener(event, hold);
      lock.then((held) => held?.release());
    };
  }, [wanted]);
}
