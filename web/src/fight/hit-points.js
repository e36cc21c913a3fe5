/** Damage, healing and temporary hit points, for one combatant or several. */

import { formData } from "../encounter/form-data.js";
import { nameOf } from "../encounter/names.js";
import { Segmented } from "../parts/choices.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Amount } from "./pads.js";

/** Each kind of damage with its name, plain damage first. */
export function damageTypes() {
  const types = formData.fields.attack.find(({ key }) => key === "type")?.choices ?? [];
  return [["", t("fight.damage_type.none")], ...types.map((type) => [type, nameOf("type", type)])];
}

/**
 * `alsoHeal` adds a pad for healing. It is for one whom the roster has folded away, and so took a tap more to reach.
 * @param {{onRule: (command: object) => void, alsoHeal?: boolean}} props
 */
export function HitPoints({ onRule, alsoHeal }) {
  const [what, setWhat] = useState("damage");
  const [type, setType] = useState("");
  /** @param {number} amount */
  const rule = (amount) => onRule({ do: what, amount, ...(what === "damage" && type ? { type } : {}) });
  const options = ["damage", "heal", "temporary"].map((value) => ({ value, label: t(`fight.${value}`) }));
  return html`<div class="fight-harm">
      <${Segmented} label=${t("fight.tab.hp")} options=${options} value=${what} onChange=${setWhat} />
      <select class="input" aria-label=${t("fight.damage_type")} disabled=${what !== "damage"} value=${type}
        onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => setType(event.currentTarget.value)}>
        ${damageTypes().map(([value, label]) => html`<option value=${value}>${label}</option>`)}
      </select>
    </div>
    <${Amount} label=${t(`fight.${what}`)} onPick=${rule} />
    ${
      alsoHeal &&
      what === "damage" &&
      html`<h3>${t("fight.heal")}</h3>
        <${Amount} label=${t("fight.heal")} onPick=${(/** @type {number} */ amount) => onRule({ do: "heal", amount })} />`
    }`;
}
