import { classes, html, signal, useLayoutEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { Button, IconButton } from "./button.js";
import { ignoreSecondTap } from "./second-tap.js";

/** @typedef {{label: string, run: () => unknown}} Action */
/** @typedef {{text: string, action?: Action, error?: boolean, stands?: () => boolean}} Toast */

const BRIEF_MS = 4000;
const LONG_MS = 12000;
/** Earlier deletions wait behind these. */
const DELETIONS_SHOWN = 3;

const current = signal(/** @type {Toast | null} */ (null));
const deletions = signal(/** @type {Toast[]} */ ([]));
let deletionsTimer = 0;

/** A modal dialog makes all else inert, so only the topmost host draws the toasts. */
const hosts = signal(/** @type {object[]} */ ([]));

/**
 * Say something in passing, in place of the last such toast.
 * @param {string} text
 * @param {{undo?: () => unknown} & Omit<Toast, "text">} [options] it is hidden once `stands`, which may read signals, is false
 */
export function toast(text, { undo, action, error, stands } = {}) {
  const shown = { text, action: undo ? { label: t("app.undo"), run: undo } : action, error, stands };
  current.value = shown;
  setTimeout(() => dismiss(shown), shown.action || error ? LONG_MS : BRIEF_MS);
}

/**
 * Say that something was deleted. Its Undo is the only way back, so no other toast takes its place.
 * @param {string} text
 * @param {() => Promise<unknown>} undo
 * @param {string} [label]
 */
export function toastDeletion(text, undo, label = t("app.undo")) {
  const action = { label, run: () => undo().catch(toastError) };
  showDeletions([...deletions.value, { text, action }]);
}

/**
 * They all stay for as long as the referee goes on deleting or undoing.
 * @param {Toast[]} toasts
 */
function showDeletions(toasts) {
  deletions.value = toasts;
  clearTimeout(deletionsTimer);
  if (toasts.length > 0) deletionsTimer = setTimeout(() => showDeletions([]), LONG_MS);
}

/** @param {Toast} shown */
function dismiss(shown) {
  if (current.value === shown) current.value = null;
  if (deletions.value.includes(shown)) showDeletions(deletions.value.filter((other) => other !== shown));
}

/**
 * Report a failure; made for `promise.catch(toastError)`.
 * @param {unknown} error
 */
export function toastError(error) {
  toast(messageOf(error), { error: true });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {{shown: Toast}} props */
function ToastLine({ shown }) {
  function close() {
    dismiss(shown);
    // Another toast may move in under the finger.
    if (deletions.value.length > 0) ignoreSecondTap();
  }

  function act() {
    close();
    shown.action?.run();
  }

  return html`<div class=${classes("toast", shown.error && "error")}>
    <p>${shown.text}</p>
    ${shown.action && html`<${Button} kind="quiet" onClick=${act}>${shown.action.label}<//>`}
    <${IconButton} icon="close" label=${t("app.dismiss")} onClick=${close} />
  </div>`;
}

export function Toasts() {
  const [host] = useState({});
  const onTop = hosts.value.at(-1) === host;
  const passing = current.value && (current.value.stands?.() ?? true) ? [current.value] : [];
  const toasts = onTop ? [...deletions.value.slice(-DELETIONS_SHOWN), ...passing] : [];

  useLayoutEffect(() => {
    hosts.value = [...hosts.value, host];
    return () => {
      hosts.value = hosts.value.filter((other) => other !== host);
    };
  }, [host]);

  return html`<div class="toasts" aria-live="polite">
    ${toasts.map((shown) => html`<${ToastLine} key=${shown} shown=${shown} />`)}
  </div>`;
}
