/** A saving throw that the referee calls for. A tap on its kind asks for the dice. */
import { Button } from "../parts/button.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { damageTypes } from "./hit-points.js";
import { Picker, Stepper, TextBox } from "./inputs.js";
import { useAsked } from "./table.js";

/** @param {{onRule: (command: object) => void}} props */
export function SaveForm({ onRule }) {
  const offered = useAsked("fight.saves");
  const [numbers, setNumbers] = useState(/** @type {Record<string, number>} */ ({}));
  const [damage, setDamage] = useState("");
  const [type, setType] = useState("");
  if (!offered) return null;
  const given = { ...offered.numbers, ...numbers };
  const harm = damage.trim() ? { fail: [{ damage, type: type || undefined }], pass: "half" } : {};
  return html`<div class="fight-fields">
      ${Object.keys(given).map(
        (key) => html`<${Stepper} label=${t(`fight.save.${key}`)} value=${given[key]} signed=${key !== "dc"}
          onChange=${(/** @type {number} */ value) => setNumbers({ ...numbers, [key]: value })} />`,
      )}
      <${TextBox} label=${t("fight.save.damage")} placeholder="3d6" value=${damage} onChange=${setDamage} />
      ${damage.trim() && html`<${Picker} label=${t("fight.damage_type")} value=${type} options=${damageTypes()} onChange=${setType} />`}
    </div>
    <div class="fight-buttons" role="group" aria-label=${t("fight.save.against")}>
      <span class="fight-label whole-line" aria-hidden="true">${t("fight.save.against")}</span>
      ${offered.columns.map(
        ({ key, title }) =>
          html`<${Button} class="fight-named" onClick=${() => onRule({ do: "effects", effects: [{ save: key, ...given, ...harm }] })}><span>${title}</span><//>`,
      )}
    </div>`;
}
