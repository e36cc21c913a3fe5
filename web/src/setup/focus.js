import { useLayoutEffect, useRef } from "../ui.js";

/**
 * A ref for a record that may have just been added; if so, the cursor goes to its first box.
 * @param {boolean} justAdded
 */
export function useFirstFocus(justAdded) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (justAdded) element.current?.querySelector("input")?.focus();
  }, []);
  return element;
}

/** Bring the first problem into view, with the cursor in its box. */
export function focusFirstProblem() {
  const found = document.querySelector(".setup [aria-invalid], .setup .setup-problem");
  if (!(found instanceof HTMLElement)) return;
  found.scrollIntoView({ block: "center" });
  found.focus({ preventScroll: true });
}
