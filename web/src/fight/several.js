/** One ruling for several combatants, picked in the roster: an order, damage, healing, a condition, a save. */
import { Button, IconButton } from "../parts/button.js";
import { Segmented } from "../parts/choices.js";
import { toast, toastError } from "../parts/toasts.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { SaveForm } from "./call-for-save.js";
import { ConditionForm } from "./condition.js";
import { HitPoints } from "./hit-points.js";
import { OrderRow } from "./order-buttons.js";
import { useTable } from "./table.js";

/** @typedef {import("./roster.js").Picked} Picked */

/** @param {{picked: Picked, onDone: () => void}} props */
export function Several({ picked, onDone }) {
  const { view, act, send } = useTable();
  const [tab, setTab] = useState("hp");
  const who = Object.keys(picked).map(Number);
  const saved = who.filter((id) => picked[id] === "saved");

  /** @param {{do?: string, as?: string}} command */
  function rule(command) {
    if (who.length === 0) return toast(t("fight.pick_first"));
    act(
      command.do === "damage"
        ? { ...command, who, saved }
        : { ...command, who: who.filter((id) => !saved.includes(id)) },
    );
    onDone();
  }

  /**
   * It is for all who are picked, saved or not. If it is refused, the picks stay as they are.
   * @param {object} command
   */
  function ruleForAll(command) {
    if (who.length === 0) return toast(t("fight.pick_first"));
    send({ ...command, who }).then(onDone, toastError);
  }

  const tabs = ["hp", "condition", "save", "leave"].map((value) => ({
    value,
    label: t(`fight.tab.${value}`),
  }));
  return html`<section class="fight-card card" aria-label=${t("fight.several")}>
    <div class="fight-side-head">
      <h3 aria-live="polite">${t("fight.picked", { count: who.length })}</h3>
      <${IconButton} icon="close" label=${t("app.close")} onClick=${onDone} />
    </div>
    <p class="muted small">${t(tab === "save" ? "fight.save.hint" : "fight.several_hint")}</p>
    ${["lasting", "now"].map((kind) => html`<${OrderRow} kind=${kind} orders=${view.orders} onRule=${ruleForAll} />`)}
    <${Segmented} label=${t("fight.several")} options=${tabs} value=${tab} onChange=${setTab} />
    ${tab === "hp" && html`<${HitPoints} onRule=${rule} />`}
    ${tab === "condition" && html`<${ConditionForm} onRule=${rule} />`}
    ${tab === "save" && html`<${SaveForm} onRule=${ruleForAll} />`}
    ${
      tab === "leave" &&
      html`<div class="fight-buttons">
        ${
          view.sides.some((side) => side.rolls_morale) &&
          html`<${Button} icon="die" onClick=${() => ruleForAll({ do: "morale" })}>${t("fight.side_morale.roll")}<//>`
        }
        ${["fled", "surrendered", "removed"].map(
          (as) => html`<${Button} onClick=${() => rule({ do: "leave", as })}>${t(`fight.leave.${as}`)}<//>`,
        )}
      </div>`
    }
  </section>`;
}
