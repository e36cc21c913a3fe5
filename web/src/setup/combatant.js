/** A combatant: one calm line that opens into its fields. */

import { identity, withItems, withoutItem } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { isOn } from "../encounter/form-data.js";
import { badgesOf, isInRear, summaryOf, titleOf } from "../encounter/summary.js";
import { Button } from "../parts/button.js";
import { Icon } from "../parts/icon.js";
import { MenuButton } from "../parts/menu-button.js";
import { toast } from "../parts/toasts.js";
import { listCreatures, putCreature } from "../store/creatures.js";
import { classes, html, useLayoutEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { Abilities } from "./abilities.js";
import { AddAttack, Attacks } from "./attacks.js";
import { Fields, MoreButton, StrayProblems } from "./fields.js";
import { useFirstFocus } from "./focus.js";
import { useForm } from "./form.js";
import { Glossary } from "./glossary.js";

/**
 * Keep the creature, without what belongs to this one encounter.
 * @param {Py.WrittenCombatant} written
 * @param {string} armour
 */
async function saveToLibrary(written, armour) {
  const {
    count: _count,
    wounds: _wounds,
    lingering: _lingering,
    arrives: _arrives,
    at: _at,
    hidden: _hidden,
    ...combatant
  } = written;
  if (/[,、，]/.test(plainText(combatant.hp))) {
    // One number for each of a group says nothing about the next group.
    if (combatant.hd) delete combatant.hp;
    else combatant.hp = plainText(combatant.hp).split(/[,、，]/)[0];
  }
  const name = plainText(combatant.name).trim();
  const old = (await listCreatures()).find((each) => each.name === name && each.armour === armour);
  await putCreature({ id: old?.id, name, combatant, armour });
  toast(t(old ? "setup.library_updated" : "setup.library_saved", { name }), {
    undo: old && (() => putCreature(old)),
  });
}

/** All that a character needs if its player calls out its hits and damage. */
const ENOUGH_FOR_A_CHARACTER = ["name", "hp", "ac"];
const OF_THE_PARTY = ["henchman", "experience"];

/** @param {{side: Py.WrittenSide, combatant: Py.WrittenCombatant, except?: string[]}} props */
function Editor({ side, combatant, except }) {
  const form = useForm();
  const [more, setMore] = useState(false);
  const [explaining, setExplaining] = useState(false);
  const element = useFirstFocus(form.isUnfinished(combatant));
  const armed = Boolean(combatant.attacks?.length || combatant.alternatives?.length);
  const brief = isOn(side.players) && !armed && !more;
  const upFront = brief ? ENOUGH_FOR_A_CHARACTER : undefined;
  const unused = isOn(side.players) ? [] : OF_THE_PARTY.filter((key) => !(key in combatant));
  return html`<div ref=${element} class="setup-editor">
    <${Fields} kind="combatant" record=${combatant} more=${more} except=${[...(except ?? []), ...unused]} upFront=${upFront} />
    <${StrayProblems} kind="combatant" record=${combatant} />
    <div class="row">
      <${MoreButton} more=${more} onChange=${setMore} />
      ${
        brief
          ? html`<${AddAttack} holder=${combatant} />`
          : html`<${Button} kind="quiet" icon="info" class="setup-link" onClick=${() => setExplaining(true)}>${t("setup.glossary")}<//>`
      }
    </div>
    ${!brief && html`<${Attacks} combatant=${combatant} />`}
    <${Abilities} combatant=${combatant} />
    ${explaining && html`<${Glossary} onClose=${() => setExplaining(false)} />`}
  </div>`;
}

/** @param {{side: Py.WrittenSide, combatant: Py.WrittenCombatant, except?: string[]}} props */
export function Combatant({ side, combatant, except }) {
  const form = useForm();
  const [open, setOpen] = useState(form.isUnfinished(combatant));
  const troubled = form.isTroubled(combatant);
  const title = titleOf(combatant);

  useLayoutEffect(() => {
    if (form.findings.refusals > 0 && troubled) setOpen(true);
  }, [form.findings.refusals]);

  function toggle() {
    for (const record of [combatant, ...(combatant.attacks ?? [])]) form.unfinished.delete(identity(record));
    setOpen(!open);
  }

  /** @param {Py.WrittenSide} other */
  function moveTo(other) {
    form.change(side, (current) => withoutItem(current, "combatants", combatant));
    form.change(other, (current) => withItems(current, "combatants", [combatant]));
  }

  function actions() {
    const others = form.encounter.sides.filter((other) => other !== side && !form.draft.holdsParty(other));
    const listed = form.listActions(side, "combatants", combatant);
    return [
      {
        icon: "library",
        label: t("setup.save_to_library"),
        detail: troubled ? t("setup.finish_first") : undefined,
        disabled: troubled || !plainText(combatant.name).trim(),
        run: () => saveToLibrary(combatant, form.rules.armour),
      },
      ...listed.slice(0, -1),
      {
        icon: "next",
        label: t(isInRear(combatant, form) ? "setup.leave_rear" : "setup.keep_to_rear"),
        run: () =>
          form.set(
            combatant,
            "rear",
            form.hintsOf(combatant).rear ? !isInRear(combatant, form) : !isOn(combatant.rear) || undefined,
          ),
      },
      combatant.lingering && {
        icon: "rest",
        label: t("setup.clear_lingering"),
        run: () => form.set(combatant, "lingering", undefined),
      },
      ...others.map((other) => ({
        icon: "next",
        label: t("setup.move_to", { name: plainText(other.name) }),
        run: () => moveTo(other),
      })),
      listed.at(-1),
    ];
  }

  return html`<div class=${classes("setup-combatant", open && "open")} role="group" aria-label=${title}>
    <div class="setup-line">
      <button type="button" class="setup-summary" aria-expanded=${open} onClick=${toggle}>
        <${Icon} name="next" />
        <span class="setup-name">${title}</span>
        <span class="setup-statistics">
          ${!open && troubled && html`<span class="badge bad">${t("setup.needs_attention")}</span> `}
          ${badgesOf(combatant, form).map(({ kind, text }) => html`<span class=${classes("badge", kind)}>${text}</span> `)}
          ${summaryOf(combatant, form)}
        </span>
      </button>
      <${MenuButton} label=${t("setup.actions_for", { name: title })} title=${title} actions=${actions} />
    </div>
    ${open && html`<${Editor} side=${side} combatant=${combatant} except=${except} />`}
  </div>`;
}
