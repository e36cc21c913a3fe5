/** The dialog that opens on a tap of a name: hit points and the stat block first, and all else a tap away. */

import { Button, IconButton } from "../parts/button.js";
import { Chip, Segmented } from "../parts/choices.js";
import { Dialog } from "../parts/dialog.js";
import { dotted } from "../parts/direction.js";
import { toastError } from "../parts/toasts.js";
import { classes, html, useState } from "../ui.js";
import { t } from "../words.js";
import { PowerChips } from "./abilities.js";
import { ConditionForm } from "./condition.js";
import { HitPoints } from "./hit-points.js";
import { Numbers } from "./numbers.js";
import { OrderRow } from "./order-buttons.js";
import { Orders } from "./orders.js";
import { Powers } from "./powers.js";
import { statesOf } from "./roster.js";
import { Rulings } from "./rulings.js";
import { StatBlock } from "./stat-block.js";
import { everyone, useAsked, useTable, withMinus } from "./table.js";

const TABS = ["hp", "condition", "powers", "orders", "rulings", "numbers"];

/**
 * A phone has no room for the stat block beside the controls, so there it has a button.
 * @param {{fighter: Py.Tile, reading: boolean, onRead: () => void}} props
 */
function Summary({ fighter, reading, onRead }) {
  const hitPoints = t("fight.hp_of", { hp: withMinus(fighter.hp), most: fighter.max_hp });
  return html`<div class="fight-summary">
    <p class="grow">${dotted([hitPoints, ...statesOf(fighter)])}</p>
    <${Chip} pressed=${reading} onClick=${onRead}>${t("fight.stat_block")}<//>
  </div>`;
}

/** @param {{fighter: Py.Tile}} props */
function Conditions({ fighter: { id: who, conditions = [] } }) {
  const { act } = useTable();
  return conditions.map(
    ({ id, text, does }) => html`<div key=${id} class="row fight-condition">
      <p class="grow"><strong>${text}</strong> ${does}</p>
      <${IconButton} icon="close" label=${t("fight.condition.end_it", { name: text })}
        onClick=${() => act({ do: "end_condition", who, condition: id })} />
    </div>`,
  );
}

/** @param {{who: number, tab?: string, onClose: () => void}} props */
export function CombatantDialog({ who, tab: firstTab = "hp", onClose }) {
  const { view, act, send } = useTable();
  const [tab, setTab] = useState(firstTab);
  const [reading, setReading] = useState(false);
  const [order, setOrder] = useState(/** @type {Record<string, unknown> | undefined} */ (undefined));
  const sheet = useAsked("fight.sheet", { who });
  const fighter = everyone(view).find(({ id }) => id === who);
  if (!fighter) return null;

  /** @param {object} command */
  function rule(command) {
    act({ ...command, who });
    onClose();
  }

  /**
   * What took some typing stays open if it is refused.
   * @param {object} command
   */
  const submit = (command) => send({ ...command, who }).then(onClose, toastError);

  function castOwnSpell() {
    setOrder({ do: "cast" });
    setTab("orders");
  }

  const tabs = TABS.map((value) => ({ value, label: t(`fight.tab.${value}`) }));
  const rank = sheet?.rulings.find(({ heading }) => heading === "rank");
  const needsPython = !sheet && TABS.indexOf(tab) > 1;
  return html`<${Dialog} title=${fighter.name} class=${classes("fight-dialog fight-combatant", reading && "reading")} onClose=${onClose}>
    <div class="stack">
      <${Summary} fighter=${fighter} reading=${reading} onRead=${() => setReading(!reading)} />
      <div class="fight-tabs"><${Segmented} label=${t("fight.tabs")} options=${tabs} value=${tab} onChange=${setTab} /></div>
      ${needsPython && html`<p class="empty" role="status">${t("app.waiting")}</p>`}
      ${tab === "hp" && html`<${HitPoints} onRule=${rule} alsoHeal=${fighter.gone && fighter.hp < fighter.max_hp} />`}
      ${tab === "hp" && html`<${Conditions} fighter=${fighter} />`}
      ${
        tab === "hp" &&
        (fighter.bleeding || sheet?.may_bleed) &&
        html`<${Button} onClick=${() => rule({ do: "bleed", on: !fighter.bleeding })}>${t(fighter.bleeding ? "fight.bind" : "fight.bleed")}<//>`
      }
      ${tab === "hp" && rank && html`<${Button} onClick=${() => rule(rank.command)}>${rank.label}<//>`}
      ${tab === "hp" && sheet && html`<${PowerChips} who=${who} powers=${sheet.powers} />`}
      ${tab === "condition" && html`<${Conditions} fighter=${fighter} /><${ConditionForm} onRule=${rule} />`}
      ${tab === "powers" && sheet && html`<${Powers} sheet=${sheet} onOwnSpell=${castOwnSpell} />`}
      ${tab === "orders" && sheet && view.strip && html`<${OrderRow} kind="lasting" orders=${view.orders} onRule=${submit} />`}
      ${tab === "orders" && sheet && html`<${Orders} sheet=${sheet} start=${order} onRule=${submit} />`}
      ${tab === "rulings" && sheet && html`<${Rulings} sheet=${sheet} onRule=${submit} />`}
      ${tab === "numbers" && sheet && html`<${Numbers} sheet=${sheet} />`}
    </div>
    <${StatBlock} who=${who} />
  <//>`;
}
