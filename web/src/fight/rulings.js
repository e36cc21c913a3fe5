/** A combatant's Rulings tab. Python says which rulings are on offer. */
import { Button } from "../parts/button.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { SaveForm } from "./call-for-save.js";
import { FighterChips } from "./chips.js";
import { TextBox } from "./inputs.js";
import { Grid } from "./pads.js";

const HEADINGS = ["turn", "attacks", "company"];

/** @param {{sheet: Py.Sheet, button: Py.RulingButton, onRule: (command: object) => void}} props */
function FollowUp({ sheet, button: { label, command, asks_for: asked }, onRule }) {
  const [text, setText] = useState("");
  /** @param {unknown} value */
  const rule = (value) => onRule({ ...command, [String(asked)]: value });
  return html`<h3>${label}</h3>
    ${asked === "save" && html`<${SaveForm} onRule=${onRule} />`}
    ${asked === "target" && html`<${FighterChips} label=${t("fight.target")} fighters=${sheet.strikable} onPick=${rule} />`}
    ${asked === "die" && html`<${Grid} label=${t("fight.die")} onPick=${rule} /><${Button} icon="die" onClick=${() => rule(undefined)}>${t("fight.roll_for_me")}<//>`}
    ${
      asked === "text" &&
      html`<${TextBox} label=${t("fight.note")} value=${text} onChange=${setText} />
        <${Button} kind="primary" onClick=${() => rule(text)}>${t("fight.skip")}<//>`
    }`;
}

/** @param {{sheet: Py.Sheet, onRule: (command: object) => void}} props */
export function Rulings({ sheet, onRule }) {
  const [asking, setAsking] = useState(/** @type {Py.RulingButton | null} */ (null));
  if (asking) return html`<${FollowUp} sheet=${sheet} button=${asking} onRule=${onRule} />`;
  return HEADINGS.map((heading) => {
    const buttons = sheet.rulings.filter((button) => button.heading === heading);
    return (
      buttons.length > 0 &&
      html`<div class="fight-buttons loose" role="group" aria-label=${t(`fight.rulings.${heading}`)}>
        <span class="fight-label whole-line" aria-hidden="true">${t(`fight.rulings.${heading}`)}</span>
        ${buttons.map(
          (button) =>
            html`<${Button} onClick=${() => (button.asks_for ? setAsking(button) : onRule(button.command))}>${button.label}<//>`,
        )}
      </div>`
    );
  });
}
