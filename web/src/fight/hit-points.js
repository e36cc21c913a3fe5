/** Damage, healing and temporary hit points, for one combatant or several. */
import { Segmented } from "../parts/choices.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Amount } from "./pads.js";

/** @typedef {import("../store/shapes.js").Json} Json */

/** @param {{onRule: (command: Json) => void}} props */
export function HitPoints({ onRule }) {
  const [what, setWhat] = useState("damage");
  const options = ["damage", "heal", "temporary"].map((value) => ({ value, label: t(`fight.${value}`) }));
  return html`<${Segmented} label=${t("fight.tab.hp")} options=${options} value=${what} onChange=${setWhat} />
    <${Amount} label=${t(`fight.${what}`)} onPick=${(/** @type {number} */ amount) => onRule({ do: what, amount })} />`;
}
