/** A combatant's attacks, and the alternatives that it can use instead. */

import { identity } from "../encounter/edits.js";
import { Button } from "../parts/button.js";
import { MenuButton } from "../parts/menu-button.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Riders } from "./effects.js";
import { Fields, MoreButton, StrayProblems } from "./fields.js";
import { useFirstFocus } from "./focus.js";
import { useForm } from "./form.js";

/** @param {{holder: {attacks?: Py.WrittenAttack[]}, attack: Py.WrittenAttack, number: number, more: boolean}} props */
function Attack({ holder, attack, number, more }) {
  const form = useForm();
  const element = useFirstFocus(form.isUnfinished(attack));
  const title = t("setup.attack_number", { number });
  return html`<div ref=${element} class="setup-attack" role="group" aria-label=${title}>
    <div class="grow">
      <${Fields} kind="attack" record=${attack} more=${more} />
      <${Riders} attack=${attack} offered=${more} />
      <${StrayProblems} kind="attack" record=${attack} />
    </div>
    <${MenuButton}
      label=${t("setup.actions_for", { name: attack.name || title })}
      title=${attack.name || title}
      actions=${() => form.listActions(holder, "attacks", attack)}
    />
  </div>`;
}

/** @param {{holder: {attacks?: Py.WrittenAttack[]}}} props */
export function AddAttack({ holder }) {
  const form = useForm();
  return html`<${Button} kind="quiet" icon="add" class="setup-link" onClick=${() => form.addBlank(holder, "attacks", {})}>
    ${t("setup.add_attack")}
  <//>`;
}

/** @param {{holder: {attacks?: Py.WrittenAttack[]}, children?: import("../ui.js").Children}} props */
function AttackList({ holder, children }) {
  const [more, setMore] = useState(false);
  const attacks = holder.attacks ?? [];
  return html`${attacks.map(
    (attack, index) =>
      html`<${Attack} key=${identity(attack)} holder=${holder} attack=${attack} number=${index + 1} more=${more} />`,
  )}
    <div class="row">
      <${AddAttack} holder=${holder} />
      ${children}
      ${attacks.length > 0 && html`<${MoreButton} more=${more} onChange=${setMore} label=${t("setup.more_attack")} />`}
    </div>`;
}

/** @param {{combatant: Py.WrittenCombatant, alternative: Py.WrittenAlternative, number: number}} props */
function Alternative({ combatant, alternative, number }) {
  const form = useForm();
  const title = t("setup.alternative_number", { number });
  return html`<div class="setup-alternative" role="group" aria-label=${title}>
    <div class="setup-attack">
      <div class="grow"><${Fields} kind="alternative" record=${alternative} more=${false} /></div>
      <${MenuButton}
        label=${t("setup.actions_for", { name: title })}
        title=${alternative.name || title}
        actions=${() => form.listActions(combatant, "alternatives", alternative)}
      />
    </div>
    <${StrayProblems} kind="alternative" record=${alternative} />
    <${AttackList} holder=${alternative} />
  </div>`;
}

/** @param {{combatant: Py.WrittenCombatant}} props */
export function Attacks({ combatant }) {
  const form = useForm();
  const alternatives = combatant.alternatives ?? [];
  const addAlternative = () => form.addBlank(combatant, "alternatives", { attacks: [{}] });
  return html`<p class="eyebrow setup-subhead">${t("setup.attacks")}</p>
    ${!combatant.attacks?.length && html`<p class="field-help">${t("setup.no_attacks")}</p>`}
    <${AttackList} holder=${combatant}>
      <${Button} kind="quiet" icon="add" class="setup-link" onClick=${addAlternative}>${t("setup.add_alternative")}<//>
    <//>
    ${alternatives.map(
      (each, index) =>
        html`<${Alternative} key=${identity(each)} combatant=${combatant} alternative=${each} number=${index + 1} />`,
    )}`;
}
