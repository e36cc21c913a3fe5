/** Powers and stances as chips, on the card and in a combatant's dialog. */
import { Chip } from "../parts/choices.js";
import { classes, html } from "../ui.js";
import { t } from "../words.js";
import { Picker } from "./inputs.js";
import { useTable, withMinus } from "./table.js";

const POWERS_IN_A_ROW = 3;
const ADJUSTMENTS = [-2, -1, 1, 2];

/**
 * What is left of a power, in a word or two.
 * @param {Py.UsesLeft} power
 */
export function supplyOf({ uses_left: left, ready_in: round, shared }) {
  if (left === 0) return t("fight.power.spent");
  if (round) return t("fight.power.ready_in", { round });
  if (shared) return shared.text;
  return left === null ? "" : t("fight.power.left", { count: left });
}

/**
 * Whether there is nothing to aim or to decide.
 * @param {Py.PowerOption} power
 */
export const isPlain = (power) =>
  power.by_name && power.ready && !power.objection && !power.shared?.swaps.length;

/** Picking a power aims it. A plain one is used there and then, by whoever is up. */
export function usePickPower() {
  const { view, aim, act, open } = useTable();
  /** @type {(who: number, power: Py.PowerOption) => void} */
  return (who, power) => {
    const isUp = "who" in view.card && view.card.who === who && view.card.kind !== "spell";
    if (!(isUp && isPlain(power))) return aim({ who, power });
    open(null);
    act({ do: "use", who, power: power.name, targets: [who] });
  };
}

/**
 * Which prepared spell a swap costs. With none chosen it is the first.
 * @param {{power: Py.PowerOption, chosen?: string, onChange: (name: string) => void}} props
 */
export function GivesUp({ power, chosen, onChange }) {
  const swaps = power.shared?.swaps ?? [];
  if (swaps.length === 0) return null;
  return html`<${Picker} label=${t("fight.power.gives_up")} options=${swaps} value=${chosen ?? swaps[0][0]} onChange=${onChange} />`;
}

/** @param {Py.PowerOption} power */
const rank = ({ suggested, likelihood = 0 }) => (suggested ? Number.MAX_SAFE_INTEGER : likelihood);

/**
 * A list that does not fit in `rows` shows one row of the likeliest, and leaves the rest to the Powers tab.
 * @param {{who: number, powers: Py.PowerOption[], rows?: number}} props
 */
export function PowerChips({ who, powers, rows = 2 }) {
  const { open } = useTable();
  const pick = usePickPower();
  if (powers.length === 0) return null;
  const crowded = powers.length > rows * POWERS_IN_A_ROW;
  const ready = powers.filter((power) => power.ready).sort((a, b) => rank(b) - rank(a));
  const shown = crowded ? ready.slice(0, POWERS_IN_A_ROW - 1) : powers;
  return html`<div class="fight-powers" role="group" aria-label=${t("fight.tab.powers")}>
    ${shown.map(
      (power) => html`<button key=${power.name} type="button" title=${power.does}
        class=${classes("button", power.suggested && "suggested", !power.ready && "spent")} onClick=${() => pick(who, power)}>
        <span>${power.title}</span>${" "}<small>${supplyOf(power)}</small>
      </button>`,
    )}
    ${
      crowded &&
      html`<button type="button" class="button" onClick=${() => open({ kind: "combatant", who, tab: "powers" })}>
        ${t("fight.power.more", { count: powers.length - shown.length })}
      </button>`
    }
  </div>`;
}

/** @param {{who: number, stances: Py.StanceOption[]}} props */
export function StanceChips({ who, stances }) {
  const { act } = useTable();
  return stances.map(
    ({ name, title, does, on }) =>
      html`<${Chip} key=${name} pressed=${on} title=${does} onClick=${() => act({ do: "stance", who, name, on: !on })}>
        <span class="fight-clip">${title}</span>
      <//>`,
  );
}

/**
 * Whether the card's own attack roll can be given a modifier.
 * @param {Py.FightView["card"]} [card]
 * @returns {card is Py.D20Card}
 */
const isAdjustable = (card) => card?.kind === "d20" && card.by_numbers && "adjustment" in card;

/** @param {{card: Py.D20Card, amount: number, onPick?: () => void}} props */
function Adjustment({ card: { who, adjustment }, amount, onPick }) {
  const { act } = useTable();
  function pick() {
    onPick?.();
    act({ do: "adjust", who, amount: amount === adjustment ? 0 : amount });
  }
  return html`<${Chip} pressed=${amount === adjustment} title=${t("fight.this_attack")} onClick=${pick}>
    ${amount > 0 ? `+${amount}` : withMinus(amount)}
  <//>`;
}

/**
 * A plain modifier to hit, for this one attack.
 * @param {{card: Py.FightView["card"], onPick: () => void}} props
 */
export function Adjustments({ card, onPick }) {
  if (!isAdjustable(card)) return null;
  return html`<div class="fight-chips" role="group" aria-label=${t("fight.this_attack")}>
    <span class="fight-label" aria-hidden="true">${t("fight.this_attack")}</span>
    ${ADJUSTMENTS.map((amount) => html`<${Adjustment} card=${card} amount=${amount} onPick=${onPick} />`)}
  </div>`;
}

/**
 * What changes the number needed: stances and, with an `attack`, flanking and any plain modifier that is on.
 * @param {{who: number, stances?: Py.StanceOption[], attack?: Py.FightView["card"]}} props
 */
export function Modifiers({ who, stances = [], attack }) {
  const { act } = useTable();
  const { may_flank, flanking, adjustment } = isAdjustable(attack) ? attack : {};
  if (stances.length === 0 && !may_flank && !adjustment) return null;
  return html`<div class="fight-chips fight-modifiers" role="group" aria-label=${t("fight.modifiers")}>
    <span class="fight-label" aria-hidden="true">${t("fight.with")}</span>
    <${StanceChips} who=${who} stances=${stances} />
    ${may_flank && html`<${Chip} pressed=${flanking} onClick=${() => act({ do: "adjust", who, flanking: !flanking })}>${t("fight.flanking")}<//>`}
    ${Boolean(adjustment) && html`<${Adjustment} card=${attack} amount=${adjustment} />`}
  </div>`;
}
