/** The dialog behind the strip: the distance, the width, and where anybody stands. */
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { toggled } from "./card-power.js";
import { FighterChips } from "./chips.js";
import { Measures } from "./measures.js";
import { Strip } from "./strip.js";
import { everyone, useTable } from "./table.js";

const STRIDES = [-30, -10, 10, 30];

/** @param {{strip: Py.Strip}} props */
function Movers({ strip }) {
  const { view, act } = useTable();
  const [who, setWho] = useState(/** @type {number[]} */ ([]));
  const fighters = everyone(view);
  const byId = new Map(fighters.map((fighter) => [fighter.id, fighter]));
  const fallen = fighters.filter(({ id }) => view.fallen.includes(id));
  /** @param {number} id */
  const pick = (id) => setWho(toggled(who, id));
  /**
   * @param {string} label
   * @param {object} command
   * @param {string} [name]
   */
  const move = (label, command, name) =>
    html`<${Button} aria-label=${name} disabled=${who.length === 0} onClick=${() => act({ ...command, who })}>${label}<//>`;
  /** @param {number} by */
  function stride(by) {
    const feet = t("strip.feet", { feet: Math.abs(by) });
    const name = t(by < 0 ? "strip.left" : "strip.right", { feet });
    return move(by < 0 ? `← ${feet}` : `${feet} →`, { do: "place", by }, name);
  }
  return html`<h3>${t("strip.move")}</h3>
    <div class="fight-buttons">
      ${STRIDES.map(stride)}
      ${["front", "behind"].map((rank) => move(t(`strip.put_${rank}`), { do: "rank", rank }))}
    </div>
    ${strip.places.map(({ at, gap, groups }) => {
      const here = groups.flatMap(({ ids = [] }) => ids);
      return html`<div key=${at} class="strip-movers">
        ${gap > 0 && html`<p class="fight-label">${t("strip.further", { feet: gap })}</p>`}
        <${FighterChips} quiet label=${groups[0].names} chosen=${who} onPick=${pick}
          fighters=${[...here].sort((a, b) => a - b).map((id) => byId.get(id))}>
          ${who.some((id) => !here.includes(id)) && move(t("strip.here"), { do: "place", at })}
        <//>
      </div>`;
    })}
    ${fallen.length > 0 && html`<${FighterChips} label=${t("strip.fallen")} fighters=${fallen} chosen=${who} onPick=${pick} />`}`;
}

/** @param {{onClose: () => void}} props */
export function GroundDialog({ onClose }) {
  const { strip } = useTable().view;
  if (!strip) return null;
  return html`<${Dialog} title=${t("strip.title")} class="fight-dialog strip-dialog" wide onClose=${onClose}>
    <div class="stack">
      <${Strip} strip=${strip} />
      <${Measures} strip=${strip} onSet=${onClose} />
      <${Movers} strip=${strip} />
    </div>
  <//>`;
}
