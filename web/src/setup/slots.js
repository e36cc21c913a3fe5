import { withField } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { chosen, formData } from "../encounter/form-data.js";
import { Button } from "../parts/button.js";
import { isObject } from "../store/shapes.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { ProblemText, withText } from "./fields.js";
import { useForm } from "./form.js";

/**
 * The phases in which a combatant's routines strike, by its number of iteratives (M4).
 * @param {import("./rules.js").Props} props
 */
export function SlotTable({ written, onChange }) {
  const form = useForm();
  const overrides = isObject(written.slots) ? written.slots : {};
  const [openAtFirst] = useState(Object.keys(overrides).length > 0);
  const phases = formData.phases.filter((phase) => phase !== "charge");

  /**
   * @param {string} iteratives
   * @param {string[] | undefined} row
   */
  function setRow(iteratives, row) {
    const usual = plainText(row) === plainText(formData.slots[iteratives]);
    const slots = withField(overrides, iteratives, usual ? undefined : row);
    onChange(withField(written, "slots", Object.keys(slots).length > 0 ? slots : undefined));
  }

  /** @param {string} iteratives */
  function drawRow(iteratives) {
    const row = plainText(overrides[iteratives] ?? formData.slots[iteratives]).split(/[,、]/);
    const slots = row.map((slot) => chosen(slot, phases) ?? slot);
    const label = t("setup.iteratives", { count: Number(iteratives) });
    return html`<div class="row setup-slots" role="group" aria-label=${label}>
      <span class="field-label">${label}</span>
      ${slots.map(
        (slot, index) => html`<select
          class="input"
          aria-label=${t("setup.routine_number", { number: index + 1 })}
          value=${slot}
          onChange=${withText((phase) => setRow(iteratives, slots.with(index, phase)))}
        >
          ${phases.map((phase) => html`<option value=${phase}>${t(`setup.phase.${phase}`)}</option>`)}
        </select>`,
      )}
      ${
        iteratives in overrides &&
        html`<${Button} kind="quiet" class="setup-link" onClick=${() => setRow(iteratives, undefined)}>${t("setup.reset")}<//>`
      }
      <${ProblemText} problem=${form.problemsOf(form.encounter)[`rules.slots.${iteratives}`]} />
    </div>`;
  }

  return html`<details class="fold" open=${openAtFirst}>
    <summary>${t("setup.slots")}</summary>
    <div class="stack">
      <p class="field-help">${t("setup.slots_help")}</p>
      ${Object.keys({ ...formData.slots, ...overrides }).map(drawRow)}
    </div>
  </details>`;
}
