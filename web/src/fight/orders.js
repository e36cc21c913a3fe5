/** Giving a combatant an order. Python says what is on offer, and whether the rules forbid it. */
import { Button } from "../parts/button.js";
import { Check, Chip, Segmented } from "../parts/choices.js";
import { html, useState } from "../ui.js";
import { listed, t } from "../words.js";
import { FighterChips } from "./chips.js";
import { Picker, TextBox } from "./inputs.js";
import { range, useTable } from "./table.js";

/** @typedef {Py.OrderForm["order"]} Order */
/** @typedef {{order: Order, change: (changes: Order) => void}} Editing */

const SPECIALS = ["grapple", "break_grapple", "counter_grapple", "special"];

/**
 * Controls for the order's keys, each labelled by its key.
 * @param {Editing} editing
 */
function controls({ order, change }) {
  /** @param {string} key */
  const props = (key) => ({
    label: t(`fight.order.${key}`),
    onChange: (/** @type {unknown} */ value) => change({ [key]: value }),
  });
  return {
    /** @param {string} key */
    text: (key) => html`<${TextBox} ...${props(key)} value=${order[key] ?? ""} />`,
    /** @param {string} key */
    flag: (key) => html`<${Check} ...${props(key)} checked=${Boolean(order[key])} />`,
    /**
     * @param {string} key
     * @param {unknown[][]} options
     */
    pick: (key, options) => html`<${Picker} ...${props(key)} value=${order[key]} options=${options} />`,
  };
}

/**
 * @param {string} prefix
 * @param {string[]} values
 */
const worded = (prefix, values) => values.map((value) => [value, t(`fight.${prefix}.${value}`)]);
/** @param {number[]} numbers */
const plain = (numbers) => numbers.map((number) => [number, String(number)]);

/** @param {Editing & {may: (key: string) => boolean}} props */
function Extras({ order, change, may }) {
  const { view } = useTable();
  const { text, flag, pick } = controls({ order, change });
  const none = [undefined, t("fight.order.none")];
  const rerolls = [none, ...worded("reroll", ["helps", "hinders"])];
  return html`<div class="fight-fields">
    ${order.do !== "special" && pick("special", [none, ...worded("special", SPECIALS)])}
    ${order.do !== "special" && order.special && pick("special_at", plain(range(1, 6)))}
    ${may("move") && pick("move", [none, ...plain(range(1, 24).map((squares) => 5 * squares))])}
    ${order.move && pick("move_when", worded("move", ["before", "after", "between"]))}
    ${order.move && pick("acrobatics", [none, ...plain(range(1, 60))])}
    ${may("reroll") && [pick("reroll", rerolls), pick("reroll_all", rerolls)]} ${text("minor")} ${text("touch")}
    ${order.minor && flag("minor_with_attack")} ${["true_strike", "will_save"].filter(may).map(flag)} ${!view.strip && flag("apart")}
  </div>`;
}

/** @param {Editing & {foes: Py.Chip[]}} props */
function Targets({ order, change, foes }) {
  const targets = /** @type {number[]} */ (order.targets ?? []);
  const names = targets.map((id) => foes.find((foe) => foe.id === id)?.name ?? "…");
  return html`<${FighterChips} label=${t("fight.order.targets")} fighters=${foes} chosen=${targets}
      onPick=${(/** @type {number} */ id) => change({ targets: [...targets, id], each_attack: true })} />
    <div class="row">
      <p class="grow small muted" aria-live="polite">${names.length > 0 ? listed(names) : t("fight.order.targets_hint")}</p>
      ${names.length > 0 && html`<${Button} kind="quiet" onClick=${() => change({ targets: undefined })}>${t("fight.order.clear")}<//>`}
    </div>`;
}

/** @param {{sheet: Py.Sheet, start?: Order, onRule: (command: object) => void}} props */
export function Orders({ sheet, start, onRule }) {
  const { order: given, actions, unlikely } = sheet.order_form;
  const [order, setOrder] = useState(/** @type {Order} */ ({ do: "attack", ...(start ?? given) }));
  const [showsAll, setShowsAll] = useState(false);
  const [next, setNext] = useState(false);
  /** @param {Order} changes */
  const change = (changes) => setOrder({ ...order, ...changes });
  const { text, pick } = controls({ order, change });
  /** @param {string} key */
  const may = (key) => showsAll || !unlikely.includes(key);

  /** @param {boolean} rare */
  const chips = (rare) =>
    html`<div class="fight-chips" role="group" aria-label=${t("fight.tab.orders")}>
      ${actions
        .filter((action) => action.rare === rare && may(action.do))
        .map(
          ({ do: action }) =>
            html`<${Chip} pressed=${order.do === action} onClick=${() => change({ do: action })}>${t(`fight.do.${action}`)}<//>`,
        )}
    </div>`;

  const times = sheet.order_form.casting_times.map(({ segments, unit, count }) => [
    segments,
    t(`fight.casting.${unit}`, { count }),
  ]);
  const arms = [{ value: "usual", label: t("fight.order.usual") }];
  arms.push(...sheet.alternatives.map((/** @type {string} */ name) => ({ value: name, label: name })));
  const rounds = [false, true].map((value) => ({
    value,
    label: t(value ? "fight.order.next" : "fight.order.now"),
  }));
  return html`${chips(false)}
    ${
      arms.length > 1 &&
      html`<${Segmented} label=${t("fight.order.using")} options=${arms} value=${order.using ?? sheet.using}
        onChange=${(/** @type {string} */ using) => change({ using })} />`
    }
    ${order.do === "cast" && html`<div class="fight-fields">${pick("segments", times)}${text("spell")}</div>`}
    ${order.do === "special" && pick("special", [[undefined, t("fight.special.special")], ...worded("special", SPECIALS.slice(0, -1))])}
    ${actions.some((action) => action.do === order.do && action.aimed) && html`<${Targets} order=${order} change=${change} foes=${sheet.foes} />`}
    <details class="fold" open=${actions.some((action) => action.do === given.do && action.rare) || undefined}>
      <summary>${t("fight.order.more")}</summary>
      <div class="stack">
        ${chips(true)}
        <${Extras} order=${order} change=${change} may=${may} />
        ${!showsAll && unlikely.length > 0 && html`<${Button} kind="quiet" onClick=${() => setShowsAll(true)}>${t("fight.order.every_option")}<//>`}
      </div>
    </details>
    <div class="row fight-submit">
      ${sheet.this_round && html`<${Segmented} label=${t("fight.order.when")} options=${rounds} value=${next} onChange=${setNext} />`}
      <${Button} kind="primary" onClick=${() => onRule({ do: "order", order, next })}>${t("fight.order.give")}<//>
    </div>`;
}
