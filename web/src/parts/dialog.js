import { classes, html, useId, useLayoutEffect, useRef } from "../ui.js";
import { t } from "../words.js";
import { closeOnBack } from "./back-button.js";
import { IconButton } from "./button.js";
import { Icon } from "./icon.js";
import { ignoreSecondTap } from "./second-tap.js";
import { Toasts } from "./toasts.js";

/** @typedef {import("../ui.js").Children} Children */

/**
 * For each dialog, what had the focus when it opened, then the same for the dialog that this was in.
 * @type {WeakMap<Element, HTMLElement[]>}
 */
const openers = new WeakMap();

/**
 * A modal that is open for as long as it is drawn. Escape, Back, the backdrop and the cross call `onClose`.
 * @param {{title: string, onClose: () => void, wide?: boolean, footer?: Children, class?: string, children?: Children}} props
 */
export function Dialog({ title, onClose, wide, footer, class: extra, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressedBackdrop = useRef(false);
  const titleId = useId();
  const close = useRef(onClose);
  close.current = onClose;

  useLayoutEffect(() => closeOnBack(() => close.current()), []);

  useLayoutEffect(() => {
    const dialog = /** @type {HTMLDialogElement} */ (element.current);
    const opener = /** @type {HTMLElement} */ (document.activeElement ?? document.body);
    const wayBack = [opener, ...(openers.get(opener.closest("dialog") ?? opener) ?? [])];
    openers.set(dialog, wayBack);
    dialog.showModal();
    ignoreSecondTap();
    // Left to itself the browser picks the cross, and Safari rings it even after a tap.
    if (!dialog.querySelector("[autofocus]")) dialog.focus();
    return () => {
      // Closing before removal hands the focus back to the opener, unless that was in a menu now gone.
      dialog.close();
      ignoreSecondTap();
      if (!opener.isConnected) wayBack.find((each) => each.isConnected)?.focus();
    };
  }, []);

  /** @param {Event} event */
  function cancel(event) {
    // A file picker inside the dialog sends a "cancel" of its own.
    if (event.target !== element.current) return;
    event.preventDefault();
    onClose();
  }

  /** A browser may close a dialog without letting the page refuse. */
  function closed() {
    if (element.current?.isConnected) onClose();
  }

  /** @param {Event} event */
  function press(event) {
    pressedBackdrop.current = event.target === element.current;
  }

  /** @param {Event} event */
  function click(event) {
    // A selection dragged out of a field also ends in a click on the backdrop.
    if (pressedBackdrop.current && event.target === element.current) onClose();
  }

  return html`<dialog
    ref=${element}
    class=${classes("dialog", wide && "wide", extra)}
    aria-labelledby=${titleId}
    tabindex="-1"
    onCancel=${cancel}
    onClose=${closed}
    onPointerDown=${press}
    onClick=${click}
  >
    <div class="dialog-head">
      <h2 id=${titleId}>${title}</h2>
      <${IconButton} icon="close" label=${t("app.close")} onClick=${onClose} />
    </div>
    <div class="dialog-body">${children}</div>
    ${footer && html`<div class="dialog-foot">${footer}</div>`}
    <${Toasts} />
  </dialog>`;
}

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} run
 * @property {import("./icon.js").IconName} [icon]
 * @property {string} [detail] a second, smaller line
 * @property {boolean} [danger]
 * @property {boolean} [disabled]
 */

/** @typedef {(Action | false | null | undefined)[]} Actions */
/** @typedef {{label: string, actions: Actions}} More those that are seldom wanted, folded under a label */

/**
 * A menu, as a dialog so that it is always wholly on screen. It closes when an action is chosen.
 * @param {{title: string, actions: Actions, more?: More, onClose: () => void, children?: Children}} props
 */
export function ActionSheet({ title, actions, more, onClose, children }) {
  /** @param {Action} action */
  function choose(action) {
    onClose();
    action.run();
  }

  /** @param {Actions} listed */
  const list = (listed) => html`<div class="actions">
    ${listed.map(
      (action) =>
        action &&
        html`<button
          type="button"
          class=${classes("action", action.danger && "danger")}
          disabled=${action.disabled}
          onClick=${() => choose(action)}
        >
          ${action.icon && html`<${Icon} name=${action.icon} />`}
          <span>${action.label}${action.detail && html`<small>${action.detail}</small>`}</span>
        </button>`,
    )}
  </div>`;

  return html`<${Dialog} title=${title} onClose=${onClose} class="sheet">
    ${list(actions)}
    ${more && html`<details class="fold actions-more"><summary>${more.label}</summary>${list(more.actions)}</details>`}
    ${children}
  <//>`;
}
