/** Damage, healing and temporary hit points, for one combatant or several. */

import { formData } from "../encounter/form-data.js";
import { nameOf } from "../encounter/names.js";
import { Segmented } from "../parts/choices.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Amount } from "./pads.js";

/** @typedef {import("../store/shapes.js").Json} Json */

/** @param {{onRule: (command: Json) => void}} props */
export function HitPoints({ onRule }) {
  const [what, setWhat] = useState("damage");
  const [type, setType] = useState("");
  const types = formData.fields.attack.find(({ key }) => key === "type")?.choices ?? [];
  /** @param {number} amount */
  const rule = (amount) => onRule({ do: what, amount, ...(what === "damage" && type ? { type } : {}) });
  const options = ["damage", "heal", "temporary"].map((value) => ({ value, label: t(`fight.${value}`) }));
  return html`<div class="fight-harm">
      <${Segmented} label=${t("fight.tab.hp")} options=${options} value=${what} onChange=${setWhat} />
      <select class="input" aria-label=${t("fight.damage_type")} disabled=${what !== "damage"} value=${type}
        onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => setType(event.currentTarget.value)}>
        <option value="">${t("fight.damage_type.none")}</option>
        ${types.map((each) => html`<option value=${each}>${nameOf("type", each)}</option>`)}
      </select>
    </div>
    <${Amount} label=${t(`fight.${what}`)} onPick=${rule} />`;
}
