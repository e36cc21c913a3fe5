/** The foot of the card: a ruled row of what else the combatant could do, and a dialog for the rest. */
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Adjustments } from "./abilities.js";
import { FighterChips } from "./chips.js";
import { useTable } from "./table.js";

/** @typedef {{label: string, run: () => void, rare?: boolean, keys?: string}} Choice */
/** @typedef {Py.D20Card | Py.ChoiceCard | Py.MoveCard | Py.PowerCard} FootedCard */

const FEWEST_COLUMNS = 4;
const MOST_COLUMNS = 5;

/** @param {{card: FootedCard, onPick?: () => void}} props */
function ActFirst({ card: { also_up: fighters = [] }, onPick }) {
  const { act } = useTable();
  if (fighters.length === 0) return null;
  /** @param {number} who */
  function pick(who) {
    onPick?.();
    act({ do: "up", who });
  }
  return html`<${FighterChips} label=${t("fight.also_up")} fighters=${fighters} onPick=${pick} />`;
}

/** @param {{card: FootedCard, choices: Choice[], onClose: () => void, children?: import("../ui.js").Children}} props */
function MoreDialog({ card, choices, onClose, children }) {
  const { open } = useTable();
  const allOrders = {
    label: t("fight.all_orders"),
    run: () => open({ kind: "combatant", who: card.who, tab: "orders" }),
  };
  /** @param {() => void} run */
  function choose(run) {
    onClose();
    run();
  }
  return html`<${Dialog} title=${card.name} class="fight-dialog" onClose=${onClose}>
    <div class="stack">
      <div class="fight-folded" role="group" aria-label=${t("fight.instead")}>
        ${[...choices, allOrders].map(({ label, run }) => html`<${Button} onClick=${() => choose(run)}>${label}<//>`)}
      </div>
      <${Adjustments} card=${card} onPick=${onClose} />
      ${children}
      ${card.reasons?.map(({ name, text }) => html`<p class="fight-reason"><bdi>${name}</bdi> ${text}</p>`)}
    </div>
  <//>`;
}

/**
 * The usual choices always have a cell. Rare ones fill out the last row, and the rest are under "More".
 * @param {{card: FootedCard, choices?: Choice[]}} props
 */
export function Foot({ card, choices }) {
  const { view, act, open } = useTable();
  const [showsMore, setShowsMore] = useState(false);
  const { who, instead = [], reasons = [] } = card;
  const all = choices ?? [
    ...instead.map(({ label, command, rare }) => ({ label, rare, run: () => act({ ...command, who }) })),
    { label: t("fight.do.cast"), rare: true, run: () => open({ kind: "combatant", who, tab: "powers" }) },
    { label: t("fight.skip"), rare: true, run: () => act({ do: "skip", who }) },
  ];
  const cells = all.filter(({ rare }) => !rare).length + 1;
  const rows = Math.ceil(cells / MOST_COLUMNS);
  const columns = Math.max(Math.min(FEWEST_COLUMNS, all.length + 1), Math.ceil(cells / rows));
  const shown = /** @type {Choice[]} */ (all).slice(0, rows * columns - 1);
  const close = () => setShowsMore(false);
  // Under individual initiative each has its own turn, so allies seldom change places.
  const inTurn = view.rules.initiative === "individual";
  return html`${!inTurn && html`<${ActFirst} card=${card} />`}
    <div class="fight-foot" style=${{ "--columns": columns }} role="group" aria-label=${t("fight.instead")}>
      ${shown.map(
        ({ label, run, keys }) =>
          html`<button type="button" aria-keyshortcuts=${keys} onClick=${run}><span>${label}</span></button>`,
      )}
      <button type="button" class="more" aria-haspopup="dialog" onClick=${() => setShowsMore(true)}>
        ${t("fight.more")}${reasons.length > 0 && html`<${Icon} name="info" />`}
      </button>
    </div>
    ${
      showsMore &&
      html`<${MoreDialog} card=${card} choices=${all.slice(shown.length)} onClose=${close}>
        ${inTurn && html`<${ActFirst} card=${card} onPick=${close} />`}
      <//>`
    }`;
}
