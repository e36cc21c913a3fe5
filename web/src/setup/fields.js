/** A record's fields, drawn from their descriptions. */

import { LISTS } from "../encounter/edits.js";
import { plainText, sourcesOf, textOf, typedValue, withSource } from "../encounter/field-text.js";
import { chosen, formData, holds, isBlank, isOn } from "../encounter/form-data.js";
import { choiceName, choiceOf, suggestionsFor } from "../encounter/names.js";
import { Button } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { classes, html, useId, useMemo, useRef } from "../ui.js";
import { hasWords, t } from "../words.js";
import { CastingTime } from "./casting-time.js";
import { useForm } from "./form.js";

/** @typedef {import("../encounter/form-data.js").Field} Field */
/** @typedef {import("../engine/error.js").Problem} Problem */

const WIDE_KINDS = [
  "name",
  "words",
  "text",
  "traits",
  "hazards",
  "area",
  "damage_types",
  "resist",
  "condition",
  "column",
];
const WIDE_KEYS = ["tactics", "slots", "swaps_for"];
const WHOLE_LINE = ["notes", "note", "saves", "treasure"];

/**
 * The message under a control. In a grid of fields it takes a line of its own below the control's.
 * @param {{id?: string, problem?: Problem, label?: string}} props
 */
export function ProblemText({ id, problem, label }) {
  if (!problem) return null;
  return html`<p id=${id} class="field-error setup-problem" role="alert">
    ${label ? t("setup.problem_at", { label, problem: problem.message }) : problem.message}
  </p>`;
}

/**
 * @param {string} id that of the message
 * @param {Problem | undefined} problem
 */
export function validity(id, problem) {
  return problem ? { "aria-invalid": "true", "aria-describedby": id } : {};
}

/**
 * A label, a control and its problem.
 * @param {{label: string, span?: string, problem?: Problem, control: (props: object) => unknown}} props
 */
export function Labelled({ label, span, problem, control }) {
  const id = useId();
  return html`<div class=${classes("field", span)}>
      <label class="field-label" for=${id}>${label}</label>
      ${control({ id, class: "input", ...validity(`${id}-problem`, problem) })}
    </div>
    <${ProblemText} id=${`${id}-problem`} problem=${problem} label=${label} />`;
}

/**
 * @param {(text: string) => void} take
 * @returns {(event: {currentTarget: HTMLInputElement}) => void}
 */
export function withText(take) {
  return (event) => take(event.currentTarget.value);
}

/** Dice and names must reach Python as they were typed. */
export const AS_TYPED = { autocomplete: "off", autocorrect: "off", spellcheck: false };

/** @param {{kind: string, record: Py.WrittenRecord, field: Field, problem?: Problem, label?: string}} props */
export function FieldControl({ kind, record, field, problem, label = t(`field.${kind}.${field.key}`) }) {
  const form = useForm();
  const { key } = field;
  const value = record[key];
  const isCastingTime = key === "segments" && form.rules.game === "pathfinder";
  const hint = form.hintsOf(record)[key]?.value;
  // A known word is shown by its name, but never changed under the cursor.
  const typed = useRef(/** @type {unknown} */ (undefined));
  const onInput = withText((text) => {
    const entered = typedValue(field, text, value);
    typed.current = entered;
    // An effect's first key says what it is, so it stays even while empty.
    if (kind === `effect_${key}`) form.change(record, (current) => ({ ...current, [key]: entered }));
    else form.set(record, key, entered);
  });

  /** @param {object} props */
  function control(props) {
    if (isCastingTime)
      return html`<${CastingTime} ...${props} segments=${isBlank(value) ? hint : value} onChange=${onInput} />`;
    if (field.choices.length > 0) {
      const known = choiceOf(field, value);
      const usual = hint ?? field.default;
      return html`<select ...${props} value=${known ?? (isBlank(value) ? (usual ?? "") : plainText(value))} onChange=${onInput}>
        ${usual === null && !(field.required && known) && html`<option value="">${choiceName(field, "none")}</option>`}
        ${!known && !isBlank(value) && html`<option>${plainText(value)}</option>`}
        ${field.choices.map((choice) => html`<option value=${choice}>${choiceName(field, choice)}</option>`)}
      </select>`;
    }
    if (key === "notes")
      return html`<textarea ...${props} rows="2" value=${plainText(value)} onInput=${onInput} />`;
    return html`<input
      ...${props}
      ...${AS_TYPED}
      class=${classes("input", hint !== undefined && "setup-filled")}
      name=${key}
      value=${value === typed.current ? plainText(value) : textOf(nameKey(kind, key), value)}
      placeholder=${textOf(key, hint) || (field.default ?? example(kind, key))}
      inputmode=${field.kind === "whole" && field.low >= 0 ? "numeric" : undefined}
      autocapitalize=${field.kind === "name" && !suggestionsFor(kind, key) ? "words" : "off"}
      list=${suggestionsFor(kind, key)}
      onInput=${onInput}
    />`;
  }

  const long = WHOLE_LINE.includes(key) && field.kind !== "whole";
  const span = long ? "whole-line" : WIDE_KINDS.includes(field.kind) || WIDE_KEYS.includes(key) ? "wide" : "";
  return html`<${Labelled} label=${isCastingTime ? t("fight.order.segments") : label} span=${span} problem=${problem} control=${control} />
    <${Doubt} record=${record} field=${key} />`;
}

/**
 * A power's or a stance's name is looked up among those of its own kind.
 * @param {string} kind
 * @param {string} key
 */
function nameKey(kind, key) {
  return key === "name" ? kind : key;
}

/** @param {{record: Py.WrittenRecord, field: string}} props */
export function Doubt({ record, field }) {
  const form = useForm();
  const { says, offer, meant } = form.hintsOf(record)[field] ?? {};
  if (!says) return null;
  return html`<div class="row setup-doubt" role="status">
    <p class="field-help">${says}</p>
    ${offer && html`<${Button} onClick=${() => form.set(record, field, meant)}>${offer}<//>`}
  </div>`;
}

/**
 * @param {string} kind
 * @param {string} key
 */
function example(kind, key) {
  return hasWords(`example.${kind}.${key}`) ? t(`example.${kind}.${key}`) : undefined;
}

/**
 * Class and natural iteratives never add up (M3), so each kind has a box of its own.
 * @param {{record: Py.WrittenRecord, problem?: Problem, showNatural: boolean}} props
 */
function MultiAttack({ record, problem, showNatural }) {
  const form = useForm();
  const sources = sourcesOf(record.multi_attack);
  const blamed =
    isBlank(sources.class) || problem?.message.includes(plainText(sources.natural) || "\0")
      ? "natural"
      : "class";

  /** @param {"class" | "natural"} source */
  function box(source) {
    const onInput = withText((text) =>
      form.set(record, "multi_attack", withSource(record.multi_attack, source, text)),
    );
    return html`<${Labelled}
      label=${t(source === "class" ? "field.combatant.multi_attack" : "field.combatant.natural_multi_attack")}
      problem=${source === (showNatural ? blamed : "class") ? problem : undefined}
      control=${(/** @type {object} */ props) =>
        html`<input ...${props} ...${AS_TYPED} value=${plainText(sources[source])} onInput=${onInput} />`}
    />`;
  }

  // AD&D books print the whole rate, such as 3/2, which would be taken here for two and a half a round.
  const reminder = html`<p class="field-help whole-line">${t("setup.multi_attack_reminder")}</p>`;
  const doubt = form.hintsOf(record).multi_attack && html`<${Doubt} record=${record} field="multi_attack" />`;
  return html`${box("class")}${showNatural && box("natural")}${!isBlank(sources.class) && !problem && (doubt || reminder)}`;
}

/** @param {{kind: string, record: Py.WrittenRecord, field: Field}} props */
export function Flag({ kind, record, field }) {
  const form = useForm();
  const id = useId();
  const label = t(`field.${kind}.${field.key}`);
  const problem = form.problemsOf(record)[field.key];
  const usual = Boolean(form.hintsOf(record)[field.key]?.value ?? field.default);
  return html`<${Check}
      label=${label}
      checked=${isBlank(record[field.key]) ? usual : isOn(record[field.key])}
      onChange=${(/** @type {boolean} */ on) => form.set(record, field.key, on === usual ? undefined : on)}
      ...${validity(id, problem)}
    />
    <${ProblemText} id=${id} problem=${problem} label=${label} />`;
}

/**
 * Any number of a field's choices.
 * @param {{record: Py.WrittenRecord, field: Field, problem?: Problem}} props
 */
function Choices({ record, field, problem }) {
  const form = useForm();
  const written = record[field.key] ?? form.hintsOf(record)[field.key]?.value;
  const picked = plainText(written)
    .split(/[,、]/)
    .map((word) => chosen(word, field.choices));
  /** @type {(choice: string, on: boolean) => void} */
  const pick = (choice, on) =>
    form.set(
      record,
      field.key,
      field.choices.filter((each) => (each === choice ? on : picked.includes(each))),
    );
  return html`<div class="setup-flags">
    ${field.choices.map(
      (choice) => html`<${Check}
        label=${choiceName(field, choice)}
        checked=${picked.includes(choice)}
        onChange=${(/** @type {boolean} */ on) => pick(choice, on)}
      />`,
    )}
    <${ProblemText} problem=${problem} />
  </div>`;
}

/**
 * The fields that the rules need, those that hold anything, and with `more` all that the rules can use.
 * @param {{kind: string, record: Py.WrittenRecord, more: boolean, except?: string[], fold?: string, asked?: string[], upFront?: string[]}} props
 *   `upFront` takes the place of the fields that the rules need
 */
export function Fields({ kind, record, more, except = [], fold = "", asked = [], upFront }) {
  const form = useForm();
  // A field that is emptied must not vanish from under the cursor.
  const used = useMemo(() => new Set(), [form.rules.armour]);
  const problems = form.problemsOf(record);
  const all = formData.fields[kind].filter((field) => field.fold === fold && !except.includes(field.key));
  for (const { key, kind: fieldKind, default: byDefault } of all) {
    const usual = form.hintsOf(record)[key]?.value === true || byDefault === true;
    const held = fieldKind === "flag" && !usual ? isOn(record[key]) : !isBlank(record[key]);
    const offered = form.hintsOf(record)[key]?.offer;
    if (problems[key] || held || offered || asked.includes(key)) used.add(key);
  }
  if (!isBlank(sourcesOf(record.multi_attack).natural)) used.add("natural_multi_attack");

  /** @param {Field} field */
  const usable = ({ used, needs }) => holds(used, form.rules) && !(needs && isBlank(record[needs]));
  // The library gives creatures their flight and ranges, which a referee with a map need never see.
  const inSight = all.filter(({ key, used }) => form.rules.ground || !used.ground || problems[key]);
  /** @param {Field} field */
  const isUpFront = ({ key, basic }) => upFront?.includes(key) ?? holds(basic, form.rules);
  const shown = inSight.filter(
    (field) => used.has(field.key) || (usable(field) && (more || isUpFront(field))),
  );
  const flags = shown.filter((field) => field.kind === "flag");

  /** @param {Field} field */
  function draw(field) {
    const notYetTyped = isBlank(record[field.key]) && form.isUnfinished(record);
    const problem = notYetTyped ? undefined : problems[field.key];
    if (field.kind === "choices") {
      return html`<${Choices} key=${field.key} record=${record} field=${field} problem=${problem} />`;
    }
    if (field.kind !== "multi_attack") {
      return html`<${FieldControl} key=${field.key} kind=${kind} record=${record} field=${field} problem=${problem} />`;
    }
    const showNatural = more || used.has("natural_multi_attack");
    return html`<${MultiAttack} key=${field.key} record=${record} problem=${problem} showNatural=${showNatural} />`;
  }

  return html`<div class="setup-grid">
      ${shown.filter((field) => field.kind !== "flag").map(draw)}
      ${
        flags.length > 0 &&
        html`<div key="flags" class="setup-flags">
          ${flags.map((field) => html`<${Flag} key=${field.key} kind=${kind} record=${record} field=${field} />`)}
        </div>`
      }
    </div>`;
}

/**
 * Problems that belong to no box, such as an unknown key in an opened file.
 * @param {{kind: string, record: Py.WrittenRecord, also?: string[], except?: (key: string) => boolean}} props
 */
export function StrayProblems({ kind, record, also = [], except = () => false }) {
  const form = useForm();
  /** @param {string} key */
  const hasBox = (key) =>
    key !== "format" &&
    [kind, ...also].some((each) => formData.fields[each]?.some((field) => field.key === key));
  return Object.entries(form.problemsOf(record))
    .filter(([key]) => !hasBox(key) && !except(key))
    .map(
      ([key, problem]) => html`<div class="row setup-stray">
        <${ProblemText} problem=${problem} />
        ${
          Object.hasOwn(record, key) &&
          !(LISTS.includes(key) && Array.isArray(record[key])) &&
          html`<${Button} onClick=${() => form.set(record, key, undefined)}>
            ${t("setup.drop_key", { key, value: plainText(record[key]).slice(0, 40) })}
          <//>`
        }
      </div>`,
    );
}

/** @param {{more: boolean, onChange: (more: boolean) => void, label?: string}} props */
export function MoreButton({ more, onChange, label }) {
  return html`<${Button} kind="quiet" icon="fold" class="setup-link" aria-expanded=${more} onClick=${() => onChange(!more)}>
    ${more ? t("setup.fewer") : (label ?? t("setup.more"))}
  <//>`;
}
