/** Opening Help at a place in the manual: "guide", or "rules/A1". */
import { html, signal } from "../ui.js";
import { t } from "../words.js";

/** Where Help was opened, while it is open. The empty place is its first page. */
export const helpAt = signal(new URLSearchParams(location.search).get("help"));
// Help that was opened by the address must not come back with every reload.
if (helpAt.value !== null) history.replaceState(history.state, "", location.pathname + location.hash);

/** @param {string | null} place null closes it */
export function showHelp(place) {
  helpAt.value = place;
}

/**
 * The place that a click on a link asks for, unless it asks for another tab.
 * @param {MouseEvent} event
 */
export function followed(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey) return null;
  event.preventDefault();
  return new URLSearchParams(link.search).get("help");
}

/** @param {{to: string, children?: import("../ui.js").Children}} props further props go to the element */
export function HelpLink({ to, children, ...rest }) {
  /** @param {MouseEvent} event */
  const click = (event) => showHelp(followed(event));
  return html`<a href=${`?help=${to}`} onClick=${click} ...${rest}>${children}</a>`;
}

/** @param {{rule: string}} props */
export function RuleLink({ rule }) {
  const name = t("manual.rule_named", { rule });
  return html`<${HelpLink} to=${`rules/${rule}`} class="help-rule-link" aria-label=${name} title=${name}>${t("manual.rule")}<//>`;
}
