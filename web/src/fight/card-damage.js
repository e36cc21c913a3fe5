/** The card's damage. A total that the dice cannot give is most often a slip, so it is queried, though never refused. */
import { Button } from "../parts/button.js";
import { ignoreSecondTap } from "../parts/second-tap.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { t } from "../words.js";
import { Amount } from "./pads.js";
import { withMinus } from "./table.js";

/** @param {{total: number, range: number[], onKeep: () => void, onChange: () => void}} props */
function Query({ total, range: [least, most], onKeep, onChange }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    element.current?.querySelector("button")?.focus();
    ignoreSecondTap();
    return ignoreSecondTap;
  }, []);
  const values = { total: withMinus(total), least, most };
  return html`<div ref=${element} class="fight-prompt">
    <p role="alert">${t(least === most ? "fight.damage_is" : "fight.damage_outside", values)}</p>
    <${Button} onClick=${onKeep}>${t("fight.damage_keep", values)}<//>
    <${Button} onClick=${onChange}>${t("fight.damage_change")}<//>
  </div>`;
}

/** @param {{card: Py.DamageCard, answer: (given: object) => void}} props */
export function Damage({ card, answer }) {
  const [doubted, setDoubted] = useState(/** @type {{card: Py.DamageCard, total: number} | null} */ (null));

  /** @param {number} total */
  function pick(total) {
    if (card.range && (total < card.range[0] || total > card.range[1])) setDoubted({ card, total });
    else answer({ total });
  }

  if (doubted?.card !== card) return html`<${Amount} label=${t("fight.damage")} onPick=${pick} />`;
  const { total } = doubted;
  return html`<${Query} total=${total} range=${card.range} onKeep=${() => answer({ total })} onChange=${() => setDoubted(null)} />`;
}
