import { classes, html } from "../ui.js";
import { t } from "../words.js";
import { IconButton } from "./button.js";
import { Icon } from "./icon.js";

/** @typedef {import("../ui.js").Children} Children */

/**
 * A message that stays until its cause is gone or it is dismissed.
 * @param {{kind?: "warning" | "error", actions?: Children, onDismiss?: () => void, children?: Children}} props
 */
export function Notice({ kind, actions, onDismiss, children }) {
  return html`<div class=${classes("notice", kind)} role=${kind ? "alert" : "status"}>
    <${Icon} name=${kind ? "warning" : "info"} />
    <div class="notice-body">
      <div class="notice-text">${children}</div>
      ${actions && html`<div class="row">${actions}</div>`}
    </div>
    ${onDismiss && html`<${IconButton} icon="close" label=${t("app.dismiss")} onClick=${onDismiss} />`}
  </div>`;
}
