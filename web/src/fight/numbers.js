/** Changing any number of a combatant in mid-fight. */

import { textOf } from "../encounter/field-text.js";
import { formData, holds, isBlank, isOn } from "../encounter/form-data.js";
import { choiceName } from "../encounter/names.js";
import { Button } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { messageOf } from "../parts/toasts.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Picker, TextBox } from "./inputs.js";
import { Keypad } from "./pads.js";
import { useTable } from "./table.js";

/** @typedef {import("../encounter/form-data.js").Field} Field */

/**
 * One value that can be changed, and the command that changes it.
 * @typedef {{label: string, value: unknown, field: Partial<Field>, command: (value: unknown) => object}} Slot
 */

/** These belong to a group or to the set-up, not to one creature in a fight. */
const NOT_ITS_OWN = ["count", "wounds", "arrives", "hp"];

/**
 * @param {string} kind
 * @param {Py.WrittenRecord} record
 * @param {Py.WrittenRecord} rules
 * @param {(changes: Py.WrittenRecord) => object} command
 * @returns {Slot[]}
 */
function slotsOf(kind, record, rules, command) {
  return formData.fields[kind]
    .filter(({ key }) => kind !== "combatant" || !NOT_ITS_OWN.includes(key))
    .filter(({ key, used }) => holds(used, rules) || !isBlank(record[key]))
    .map((field) => ({
      label: t(`field.${kind}.${field.key}`),
      value: record[field.key],
      field,
      command: (value) => command({ [field.key]: value }),
    }));
}

/** @param {{slot: Slot, onSet: (value: unknown) => void, onCancel: () => void}} props */
function Editor({ slot: { label, value, field }, onSet, onCancel }) {
  const [text, setText] = useState(textOf(field.key ?? "", value));
  const isNumber = field.kind === "whole" || (field.kind === "wholes" && !/\d\D+\d/.test(text));
  const choices = (field.choices ?? []).map((choice) => [choice, choiceName(field, choice)]);
  return html`<h3>${label}${text && html` <span class="muted">${textOf(field.key ?? "", value)}</span>`}</h3>
    ${isNumber && html`<${Keypad} label=${label} onPick=${onSet} />`}
    ${choices.length > 0 && html`<${Picker} label=${label} value=${text} options=${[["", "–"], ...choices]} onChange=${setText} />`}
    ${!isNumber && choices.length === 0 && html`<${TextBox} label=${label} value=${text} onChange=${setText} />`}
    <div class="row fight-submit">
      <${Button} onClick=${onCancel}>${t("fight.back")}<//>
      <${Button} onClick=${() => onSet(null)}>${t("fight.order.clear")}<//>
      ${!isNumber && html`<${Button} kind="primary" onClick=${() => onSet(text)}>${t("fight.enter")}<//>`}
    </div>`;
}

/** @param {{slots: Slot[], onOpen: (slot: Slot) => void, onSet: (slot: Slot, value: unknown) => void}} props */
function Slots({ slots, onOpen, onSet }) {
  return html`<div class="fight-values">
    ${slots.map((slot) =>
      slot.field.kind === "flag"
        ? html`<${Check} label=${slot.label} checked=${isOn(slot.value)} onChange=${(/** @type {boolean} */ on) => onSet(slot, on)} />`
        : html`<button type="button" class="button" onClick=${() => onOpen(slot)}>
            <span class="field-label">${slot.label}</span>${" "}
            <span class="fight-clip">${textOf(slot.field.key ?? "", slot.value) || "–"}</span>
          </button>`,
    )}
  </div>`;
}

/** @param {{sheet: Py.Sheet}} props */
export function Numbers({ sheet }) {
  const { view, send } = useTable();
  const [editing, setEditing] = useState(/** @type {Slot | null} */ (null));
  const [problem, setProblem] = useState("");
  const { entry } = sheet;
  const attacks = entry.attacks ?? [];

  /** @param {object} command */
  async function edit(command) {
    try {
      await send({ do: "edit", who: sheet.id, ...command });
      setEditing(null);
      setProblem("");
    } catch (error) {
      setProblem(
        /** @type {Partial<import("../engine/error.js").EngineError>} */ (error).problems?.[0]?.message ??
          messageOf(error),
      );
    }
  }

  /** @type {(slot: Slot, value: unknown) => Promise<void>} */
  const set = (slot, value) => edit(slot.command(value));
  const shownProblem = html`<p class="field-error" role="alert">${problem}</p>`;
  if (editing) {
    return html`<${Editor} slot=${editing} onSet=${(/** @type {unknown} */ value) => set(editing, value)}
      onCancel=${() => [setEditing(null), setProblem("")]} />${shownProblem}`;
  }

  const whole = { kind: "whole" };
  /** @type {Slot[]} */
  const own = [
    { label: t("fight.hp_now"), value: sheet.hp, field: whole, command: (hp_now) => ({ hp_now }) },
    { label: t("fight.hp_most"), value: entry.hp, field: whole, command: (hp) => ({ changes: { hp } }) },
    ...slotsOf("combatant", entry, view.rules, (changes) => ({ changes })),
  ];
  /** @param {Py.WrittenAttack[]} changed */
  const withAttacks = (changed) => ({ changes: { attacks: changed } });
  return html`<p class="muted small">${t("fight.numbers_hint")}</p>
    ${shownProblem}
    <${Slots} slots=${own.filter(({ field }) => !field.fold)} onOpen=${setEditing} onSet=${set} />
    <details class="fold">
      <summary>${t("setup.saves_and_defences")}</summary>
      <${Slots} slots=${own.filter(({ field }) => field.fold)} onOpen=${setEditing} onSet=${set} />
    </details>
    ${attacks.map((attack, index) => {
      const slots = slotsOf("attack", attack, view.rules, (changes) =>
        withAttacks(attacks.map((each, at) => (at === index ? { ...each, ...changes } : each))),
      );
      return html`<details class="fold">
        <summary>${attack.name || t("fight.do.single")}</summary>
        <${Slots} slots=${slots} onOpen=${setEditing} onSet=${set} />
      </details>`;
    })}
    <${Button} icon="add" onClick=${() => edit(withAttacks([...attacks, { damage: "1d6" }]))}>${t("fight.add_attack")}<//>`;
}
