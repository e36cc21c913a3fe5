/** The preset, and the switches that depart from it. */

import { withField } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { fieldOf, formData, holds, rulesOf } from "../encounter/form-data.js";
import { Button } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { isObject } from "../store/shapes.js";
import { html, useId } from "../ui.js";
import { t } from "../words.js";
import { FieldControl, Flag, Labelled, ProblemText, withText } from "./fields.js";
import { useForm } from "./form.js";
import { SlotTable } from "./slots.js";
import { offerUndo } from "./undo.js";

/** @typedef {{written: Py.WrittenRules & Py.WrittenRecord, onChange: (rules: Py.WrittenRules) => unknown}} Props */

/** @param {import("../encounter/form-data.js").Rules} rules */
function departures(rules) {
  return Object.keys(formData.switches).filter((key) => rules[key] !== formData.presets[rules.preset][key]);
}

/** @param {Props} props */
function Presets({ written, onChange }) {
  const group = useId();
  const { draft } = useForm();
  const rules = rulesOf({ rules: written });

  /** @param {string} preset */
  async function choose(preset) {
    await onChange(withField({ preset }, "slots", written.slots));
    const taken = rulesOf(draft.encounter.value).preset === preset;
    if (taken && departures(rules).length > 0) offerUndo(draft, t("setup.switches_reset"));
  }

  return html`<div class="setup-presets" role="radiogroup" aria-label=${t("setup.preset")}>
    ${Object.keys(formData.presets).map(
      (preset) => html`<label class="setup-preset">
        <input
          type="radio"
          name=${group}
          value=${preset}
          checked=${preset === rules.preset}
          aria-labelledby=${`${group}-${preset}`}
          aria-describedby=${`${group}-${preset}-line`}
          onChange=${() => choose(preset)}
        />
        <span class="setup-preset-face">
          <b id=${`${group}-${preset}`}>${t(`preset.${preset}`)}</b>
          <span id=${`${group}-${preset}-line`}>${t(`preset.${preset}.line`)}</span>
        </span>
      </label>`,
    )}
  </div>`;
}

/** @param {Props & {name: string}} props */
function Switch({ name, written, onChange }) {
  const form = useForm();
  const rules = rulesOf({ rules: written });
  const choices = formData.switches[name];
  const label = t(`switch.${name}`);
  const problem = form.problemsOf(form.encounter)[`rules.${name}`];

  /** @param {string | boolean} value */
  const set = (value) =>
    onChange(withField(written, name, value === formData.presets[rules.preset][name] ? undefined : value));

  /** @param {object} props */
  const select = (props) => html`<select ...${props} value=${rules[name]} onChange=${withText(set)}>
    ${choices.map((choice) => html`<option value=${choice}>${t(`switch.${name}.${choice}`)}</option>`)}
  </select>`;

  if (typeof choices[0] !== "boolean") {
    return html`<div class="field"><${Labelled} label=${label} problem=${problem} control=${select} /></div>`;
  }
  return html`<div class="setup-flag">
    <${Check} label=${label} checked=${rules[name]} onChange=${set} />
    <p class="field-help">${t(`switch.${name}.help`)}</p>
    <${ProblemText} problem=${problem} />
  </div>`;
}

/**
 * What an opened file got wrong under `rules` and no control can put right.
 * @param {Props} props
 */
function StrayRules({ written, onChange }) {
  const form = useForm();
  return Object.entries(form.problemsOf(form.encounter)).map(([path, problem]) => {
    const [top, key, row] = path.split(".");
    if (top !== "rules" || row || problem.key === "error.phased_individual") return null;
    const drop = () => onChange(key ? withField(written, key, undefined) : { preset: form.rules.preset });
    return html`<div class="row setup-stray">
      <${ProblemText} problem=${problem} />
      <${Button} onClick=${drop}>${t("setup.drop_key", { key: key ?? top, value: plainText(key ? written[key] : written).slice(0, 40) })}<//>
    </div>`;
  });
}

/** @param {Props} props */
export function Rules(props) {
  const form = useForm();
  const { encounter } = form;
  const rules = { ...rulesOf({ rules: props.written }), ground: form.rules.ground };
  const problems = form.problemsOf(encounter);
  // A switch that is set stays in view, so that it can be set back.
  const names = Object.keys(formData.switches).filter(
    (name) => name in props.written || holds(formData.switches_used[name] ?? {}, rules),
  );
  const isFlag = (/** @type {string} */ name) => typeof formData.switches[name][0] === "boolean";
  const draw = (/** @type {string} */ name) => html`<${Switch} key=${name} name=${name} ...${props} />`;
  const hasSlots = isObject(props.written.slots) && Object.keys(props.written.slots).length > 0;
  const changes = departures(rules).length + Number(hasSlots);
  const troubled = Object.keys(problems).some((key) => /^(rules\.|bleeding$|morale$|targeting$)/.test(key));

  /** @param {HTMLDetailsElement | null} details */
  function openIfTroubled(details) {
    if (details && troubled) details.open = true;
  }

  return html`<section class="setup-section" aria-labelledby="setup-rules">
    <h2 id="setup-rules">${t("setup.rules")}</h2>
    <${Presets} ...${props} />
    <${StrayRules} ...${props} />
    <details class="fold" ref=${openIfTroubled}>
      <summary>
        ${t("setup.switches")} ${changes > 0 && html`<span class="badge warning">${t("setup.changes", { count: changes })}</span>`}
      </summary>
      <div class="card stack">
        <div class="setup-switches">
          ${names.filter((name) => !isFlag(name)).map(draw)}
          ${["targeting", "morale"].map(
            (key) => html`<div class="field">
              <${FieldControl} kind="encounter" record=${encounter} field=${fieldOf("encounter", key)} problem=${problems[key]} />
            </div>`,
          )}
        </div>
        <div class="setup-switches">
          ${names.filter(isFlag).map(draw)}
          <div class="setup-flag">
            <${Flag} kind="encounter" record=${encounter} field=${fieldOf("encounter", "bleeding")} />
            <p class="field-help">${t("help.encounter.bleeding")}</p>
          </div>
        </div>
        ${(rules.timing === "phased" || hasSlots) && html`<${SlotTable} ...${props} />`}
      </div>
    </details>
  </section>`;
}
