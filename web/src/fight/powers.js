/** A combatant's Powers tab: its spells and powers, and its stances. */
import { Button } from "../parts/button.js";
import { html } from "../ui.js";
import { t } from "../words.js";
import { StanceChips, supplyOf, usePickPower } from "./abilities.js";
import { SpellSearch } from "./spell-search.js";
import { useAsked } from "./table.js";

/** @param {{sheet: Py.Sheet, onOwnSpell: () => void}} props */
export function Powers({ sheet, onOwnSpell }) {
  const pick = usePickPower();
  const who = sheet.id;
  const known = useAsked("fight.spells", { who });
  return html`<${SpellSearch} powers=${sheet.powers} known=${known} supply=${supplyOf} onPick=${(/** @type {Py.PowerOption} */ power) => pick(who, power)}>
      <details class="fold" open=${sheet.stances.length > 0}>
        <summary>${t("fight.stances")}</summary>
        <div class="fight-chips"><${StanceChips} who=${who} stances=${[...sheet.stances, ...sheet.other_stances]} /></div>
      </details>
    <//>
    <${Button} onClick=${onOwnSpell}>${t("fight.power.own_spell")}<//>`;
}
