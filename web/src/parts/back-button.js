/**
 * The browser's Back closes the topmost dialog. Each open dialog has an entry in the history, which holds its depth.
 * Closing one by other means leaves its entry for the next dialog to use, since taking it back would race with a
 * reload or a link. Back then passes over such entries.
 */

/** What closes each open dialog, from the bottom up. */
const closers = /** @type {(() => void)[]} */ ([]);

/** @returns {number | undefined} nothing for an entry that a link or the address bar made */
const depthNow = () => history.state?.dialogs;

let depth = depthNow() ?? 0;

addEventListener("popstate", () => {
  const wentBack = (depthNow() ?? depth) < depth;
  depth = depthNow() ?? 0;
  if (!wentBack) return;
  if (closers.length === 0) return history.go(-depth - 1);
  for (const close of closers.slice(Math.min(depth, closers.length - 1)).reverse()) close();
});

/**
 * @param {() => void} close
 * @returns {() => void} to be called once the dialog has gone
 */
export function closeOnBack(close) {
  closers.push(close);
  const address = location.href;
  // Going back to a link that was still in the address would open it again.
  if (depth === 0) history.replaceState({ dialogs: 0 }, "", location.pathname + location.search);
  while (depth < closers.length) history.pushState({ dialogs: ++depth }, "", address);
  return () => void closers.splice(closers.indexOf(close), 1);
}
