/** A combatant's Powers tab: its spells and powers, and its stances. */
import { Button, IconButton } from "../parts/button.js";
import { html } from "../ui.js";
import { t } from "../words.js";
import { isPlain, StanceChips, supplyOf, usePickPower } from "./abilities.js";
import { SpellSearch } from "./spell-search.js";
import { useAsked, useTable } from "./table.js";

/** @param {{sheet: Py.Sheet, onOwnSpell: () => void}} props */
export function Powers({ sheet, onOwnSpell }) {
  const { act, open } = useTable();
  const pick = usePickPower();
  const who = sheet.id;
  const known = useAsked("fight.spells", { who });

  /** @param {Py.PowerOption} power */
  function tick(power) {
    function tickOff() {
      open(null);
      act({ do: "use", who, power: power.name, targets: [who], roll: true });
    }
    const label = t("fight.power.tick_off", { name: power.title });
    return isPlain(power) && html`<${IconButton} icon="check" label=${label} onClick=${tickOff} />`;
  }

  return html`<${SpellSearch} powers=${sheet.powers} known=${known} supply=${supplyOf} beside=${tick} onPick=${(/** @type {Py.PowerOption} */ power) => pick(who, power)}>
      <details class="fold" open=${sheet.stances.length > 0}>
        <summary>${t("fight.stances")}</summary>
        <div class="fight-chips"><${StanceChips} who=${who} stances=${[...sheet.stances, ...sheet.other_stances]} /></div>
      </details>
    <//>
    <${Button} onClick=${onOwnSpell}>${t("fight.power.own_spell")}<//>`;
}
