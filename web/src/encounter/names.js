/** The names of what the rules know by key: conditions, spells, types of damage and the like. */
import { html } from "../ui.js";
import { hasWords, language, t } from "../words.js";
import { chosen, formData } from "./form-data.js";

/** @typedef {import("./form-data.js").Field} Field */

const HAZARDS = ["damage", "tag", "condition", "ability", "manoeuvre"];

/**
 * For each field that holds such words, the lists of names that they come from.
 * @type {Record<string, string[]>}
 */
export const SUBJECTS = {
  ...{ saves: ["save"], save: ["save"], with_bonuses: ["save"] },
  ...{ type: ["damage"], extra_type: ["damage"], resist: ["damage"], vulnerable: ["damage"] },
  ...{ regeneration_stopped_by: ["damage"], immune: HAZARDS, tags: HAZARDS },
  ...{ traits: ["trait"], only: ["trait"], spares: ["trait"] },
  ...{ condition: ["condition"], remove: ["condition"], manoeuvre: ["manoeuvre"], ability: ["ability"] },
  ...{ class: ["class"], cmb_for: ["manoeuvre"], cmd_against: ["manoeuvre"] },
  ...{ against: ["trait", ...HAZARDS], not_against: ["trait", ...HAZARDS] },
  ...{ bearing: ["condition"], outlasts: ["condition"], ends_with: ["condition"] },
  ...{ bonus_type: ["bonus"], ac_bonuses: ["bonus"] },
  ...{ scores: ["ability"], lacking: ["condition"], not_immune: HAZARDS, set_off_by: HAZARDS },
  ...{ zone: ["condition"], sees_through: ["condition"], absorbs: ["damage"], restores: ["ability"] },
  ...{ power: ["power"], stance: ["stance", "condition"] },
};
const SUGGESTED = ["class", "condition", "manoeuvre", "power", "stance"];

/**
 * The key and the names of what a field's word stands for, if it is a key or a usual name.
 * @param {string} field
 * @param {string} word
 */
function entryOf(field, word) {
  const wanted = word.trim().toLowerCase();
  return (SUBJECTS[field] ?? [])
    .flatMap((subject) => Object.entries(formData.names[subject]))
    .find(
      ([key, names]) => key === wanted || Object.values(names).some((name) => name.toLowerCase() === wanted),
    );
}

/**
 * A known word in the referee's language. Any other stays as it is.
 * @param {string} field
 * @param {string} word
 */
export function nameOf(field, word) {
  return (word && entryOf(field, word)?.[1][language.value]) || word;
}

/**
 * @param {Field} field
 * @param {unknown} value
 */
export function choiceOf(field, value) {
  return chosen(value, field.choices) ?? chosen(entryOf(field.key, String(value))?.[0], field.choices);
}

/**
 * @param {Partial<Field>} field
 * @param {string} choice
 */
export function choiceName({ key = "" }, choice) {
  if (hasWords(`choice.${key}.${choice}`)) return t(`choice.${key}.${choice}`);
  return choice === "none" ? t("setup.choose") : nameOf(key, choice);
}

/** @param {string} subject */
export function namesOf(subject) {
  return Object.values(formData.names[subject]).map((names) => names[language.value]);
}

/**
 * The id of the list that a box suggests from.
 * @param {string} kind
 * @param {string} key
 */
export function suggestionsFor(kind, key) {
  if (kind === "attack" && key === "name") return "weapons";
  const subject = key === "name" ? kind : SUBJECTS[key]?.[0];
  return SUGGESTED.includes(subject) ? `${subject}-names` : undefined;
}

export function Suggestions() {
  /** @type {(id: string, names: string[]) => unknown} */
  const list = (id, names) =>
    html`<datalist id=${id}>${names.map((name) => html`<option value=${name} />`)}</datalist>`;
  return html`${list("weapons", formData.weapons)}
    ${SUGGESTED.map((subject) => list(`${subject}-names`, namesOf(subject)))}`;
}
