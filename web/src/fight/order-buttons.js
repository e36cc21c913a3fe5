/** Orders that are given in one tap. Python says which are on offer. */
import { Chip } from "../parts/choices.js";
import { html } from "../ui.js";
import { t } from "../words.js";

/** @param {{buttons: Py.OrderButton[], onRule: (command: object) => void}} props */
export function OrderChips({ buttons, onRule }) {
  return buttons.map(
    ({ label, command }) =>
      html`<${Chip} key=${label} onClick=${() => onRule(command)}><span class="fight-clip">${label}</span><//>`,
  );
}

/** @param {{kind: keyof Py.GroupOrders, orders?: Py.GroupOrders, onRule: (command: object) => void}} props */
export function OrderRow({ kind, orders, onRule }) {
  const label = t(`fight.orders.${kind}`);
  return html`<div class="fight-pages fight-order-row" role="group" aria-label=${label}>
    <span class="fight-label" aria-hidden="true">${label}</span>
    <${OrderChips} buttons=${orders?.[kind] ?? []} onRule=${onRule} />
  </div>`;
}
