/** A combatant's saves, defences, stances and powers, folded away until they are wanted. */

import { identity, itemsOf, withItems, withoutItem } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { formData, isBlank } from "../encounter/form-data.js";
import { namesOf } from "../encounter/names.js";
import { abilitiesOf } from "../encounter/summary.js";
import { Button } from "../parts/button.js";
import { ActionSheet } from "../parts/dialog.js";
import { MenuButton } from "../parts/menu-button.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { EffectList, NumberFields } from "./effects.js";
import { Doubt, Fields, StrayProblems } from "./fields.js";
import { useFirstFocus } from "./focus.js";
import { FoldLine, useOpen } from "./fold.js";
import { useForm } from "./form.js";

/**
 * A whole list may be typed or pasted into one name, and is then parted with a tap.
 * @param {{combatant: Py.WrittenCombatant, power: Py.WrittenRecord, place: number}} props
 */
function PartList({ combatant, power, place }) {
  const form = useForm();
  const names = plainText(power.name)
    .split(/[,;、](?![^(]*\))/)
    .map((name) => name.trim())
    .filter(Boolean);
  if (names.length < 2 || itemsOf(power, "effects").length > 0) return null;
  const parted = names.map((name) => ({ name }));
  const part = () =>
    form.change(combatant, (current) =>
      withItems(withoutItem(current, "powers", power), "powers", parted, place),
    );
  return html`<div class="row"><${Button} onClick=${part}>${t("setup.part_list", { count: names.length })}<//></div>`;
}

/**
 * A power or a stance: its name and what it does, with the rest behind "Details".
 * @param {{
 *   combatant: Py.WrittenCombatant, kind: "power" | "stance", record: Py.WrittenRecord, number: number, details: () => unknown,
 * }} props
 */
function Named({ combatant, kind, record, number, details }) {
  const form = useForm();
  const element = useFirstFocus(form.isUnfinished(record) && isBlank(record.name));
  // An unknown name may be one that is half typed, or one of the referee's own that needs its details.
  const [open, setOpen] = useOpen(
    form.isTroubled(record) && !isBlank(record.name) && !form.problemsOf(record).name,
  );
  const title = t(`setup.${kind}_number`, { number });
  const name = plainText(record.name) || title;
  const shown = formData.fields[kind].filter(({ basic }) => basic).map(({ key }) => key);
  const folded = formData.fields[kind].map(({ key }) => key).filter((key) => !shown.includes(key));
  return html`<div ref=${element} class="setup-effect" role="group" aria-label=${title}>
    <div class="setup-attack">
      <div class="grow"><${Fields} kind=${kind} record=${record} more=${false} except=${folded} /></div>
      <${MenuButton}
        label=${t("setup.actions_for", { name })}
        title=${name}
        actions=${() => form.listActions(combatant, `${kind}s`, record)}
      />
    </div>
    ${kind === "power" && html`<${PartList} combatant=${combatant} power=${record} place=${number - 1} />`}
    <${Doubt} record=${record} field="as_written" />
    <${StrayProblems} kind=${kind} also=${kind === "stance" ? ["numbers"] : []} record=${record} />
    <${FoldLine} label=${t("setup.details")} says=${form.hintsOf(record).details?.says} open=${open} onChange=${setOpen} />
    ${open && html`${details()}<${Fields} kind=${kind} record=${record} more except=${shown} />`}
  </div>`;
}

/** @param {{combatant: Py.WrittenCombatant}} props */
function Stances({ combatant }) {
  const form = useForm();
  const [choosing, setChoosing] = useState(false);
  const actions = [
    ...namesOf("stance").map((name) => ({
      icon: "add",
      label: name,
      run: () => form.insert(combatant, "stances", [{ name }]),
    })),
    { icon: "edit", label: t("setup.own_stance"), run: () => form.addBlank(combatant, "stances", {}) },
  ];
  return html`<p class="eyebrow setup-subhead">${t("setup.stances")}</p>
    ${itemsOf(combatant, "stances").map((stance, index) => {
      const details = () => html`<${NumberFields} record=${stance} more depth=${1} />`;
      return html`<${Named} key=${identity(stance)} combatant=${combatant} kind="stance" record=${stance} number=${index + 1} details=${details} />`;
    })}
    <div class="row">
      <${Button} kind="quiet" icon="add" class="setup-link" onClick=${() => setChoosing(true)}>${t("setup.add_stance")}<//>
    </div>
    ${choosing && html`<${ActionSheet} title=${t("setup.add_stance")} actions=${actions} onClose=${() => setChoosing(false)} />`}`;
}

/** @param {{combatant: Py.WrittenCombatant}} props */
function Powers({ combatant }) {
  const form = useForm();
  const powers = itemsOf(combatant, "powers");
  return html`<p class="eyebrow setup-subhead">${t("setup.powers")}</p>
    <${Fields} kind="combatant" fold="powers" record=${combatant} more=${powers.length > 0} />
    ${powers.map((power, index) => {
      const details = () => html`<${EffectList} holder=${power} list="effects" title=${t("setup.effects")} />
        <${Doubt} record=${power} field="effects" />`;
      return html`<${Named} key=${identity(power)} combatant=${combatant} kind="power" record=${power} number=${index + 1} details=${details} />`;
    })}
    <div class="row">
      <${Button} kind="quiet" icon="add" class="setup-link" onClick=${() => form.addBlank(combatant, "powers", {})}>
        ${t("setup.add_power")}
      <//>
    </div>`;
}

/** @param {{combatant: Py.WrittenCombatant}} props */
export function Abilities({ combatant }) {
  const form = useForm();
  const problems = form.problemsOf(combatant);
  const listed = [...itemsOf(combatant, "stances"), ...itemsOf(combatant, "powers")];
  const [open, setOpen] = useOpen(
    formData.fields.combatant.some(({ key, fold }) => fold && problems[key]) ||
      listed.some((each) => form.isTroubled(each)),
  );
  return html`<div class="setup-abilities" role="group" aria-label=${t("setup.abilities")}>
    <${FoldLine} label=${t("setup.abilities")} says=${open ? "" : abilitiesOf(combatant)} open=${open} onChange=${setOpen} />
    ${
      open &&
      html`<${Fields} kind="combatant" fold="saves" record=${combatant} more />
        <p class="eyebrow setup-subhead">${t("setup.defences")}</p>
        <${Fields} kind="combatant" fold="defences" record=${combatant} more />
        <${Stances} combatant=${combatant} />
        <${Powers} combatant=${combatant} />`
    }
  </div>`;
}
