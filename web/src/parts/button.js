import { classes, html } from "../ui.js";
import { Icon } from "./icon.js";

/** @typedef {import("./icon.js").IconName} IconName */
/** @typedef {import("../ui.js").Children} Children */

/**
 * Any further props (onClick, disabled, aria-*) go to the element.
 * @param {{kind?: "primary" | "quiet" | "danger", icon?: IconName, class?: string, children?: Children}} props
 */
export function Button({ kind, icon, class: extra, children, ...rest }) {
  return html`<button type="button" class=${classes("button", kind, extra)} ...${rest}>
    ${icon && html`<${Icon} name=${icon} />`}${children}
  </button>`;
}

/**
 * A square button that shows only an icon; `label` names it.
 * @param {{icon: IconName, label: string, class?: string}} props
 */
export function IconButton({ icon, label, class: extra, ...rest }) {
  return html`<button type="button" class=${classes("button quiet square", extra)} aria-label=${label} title=${label} ...${rest}>
    <${Icon} name=${icon} />
  </button>`;
}
