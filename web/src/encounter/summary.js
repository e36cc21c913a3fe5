/** A combatant in one line, as a module would print it. */
import { t } from "../words.js";
import { itemsOf } from "./edits.js";
import { plainText, signed, sourcesOf, textOf } from "./field-text.js";
import { formData, isBlank, isOn } from "./form-data.js";
import { choiceName } from "./names.js";

const STATISTICS = /** @type {const} */ (["hp", "hd", "ac", "thac0", "bab", "attack_bonus"]);
/** A caster's whole list would run to six lines on a phone. */
const MOST_NAMED = 3;
const NO_BREAK = "\u00a0";
const SIGNED = ["bab", "attack_bonus"];

/** @param {Py.WrittenCombatant} combatant */
export function titleOf(combatant) {
  const name = plainText(combatant.name).trim() || t("setup.unnamed");
  return Number(combatant.count) > 1 ? t("summary.count", { name, number: combatant.count }) : name;
}

/**
 * @param {Py.WrittenAttack} attack
 * @param {Record<string, import("../setup/findings.js").Hint>} hints
 */
function attackText(attack, hints) {
  const name =
    Number(attack.count) > 1
      ? t("summary.count", { name: plainText(attack.name), number: attack.count })
      : attack.name;
  const bonus = Array.isArray(attack.bonus) ? textOf("bonus", attack.bonus) : signed(attack.bonus);
  const dice = plainText(attack.damage) || hints.damage?.value || plainText(attack.effect);
  const rider = hints.on_hit?.value;
  const damage = dice && rider ? t("summary.rider", { dice, rider }) : dice || rider;
  const rate = plainText(attack.rate) || hints.rate?.value;
  const shots = rate && rate !== "1" && t("summary.rate", { rate });
  return [plainText(name), bonus, damage && `(${damage})`, shots].filter(Boolean).join(" ");
}

/**
 * @param {Py.WrittenCombatant} combatant
 * @param {import("../setup/form.js").Form} form
 */
export function summaryOf(combatant, form) {
  const statistics = STATISTICS.filter((key) => !isBlank(combatant[key])).map((key) =>
    t(`summary.${key}`, {
      value: SIGNED.includes(key) ? signed(combatant[key]) : plainText(combatant[key]),
    }).replace(" ", NO_BREAK),
  );
  const attacks = (combatant.attacks ?? []).map((attack) => attackText(attack, form.hintsOf(attack)));
  const iteratives = Object.values(sourcesOf(combatant.multi_attack))
    .map(plainText)
    .filter(Boolean)
    .join(", ");
  const multiAttack = iteratives && t("summary.multi_attack", { value: iteratives.replace(/^\+/, "") });
  return [...statistics, attacks.filter(Boolean).join(", "), multiAttack, namesIn(combatant, "powers")]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Py.WrittenCombatant} combatant
 * @param {"powers" | "stances"} list
 */
function namesIn(combatant, list) {
  const names = itemsOf(combatant, list).map(({ name }) =>
    textOf(list === "powers" ? "power" : "stance", name),
  );
  const [shown, rest] = [names.slice(0, MOST_NAMED).filter(Boolean).join(", "), names.length - MOST_NAMED];
  return rest > 0 ? t("summary.and_more", { names: shown, count: rest }) : shown;
}

/**
 * What is in a combatant's fold of saves, defences and powers.
 * @param {Py.WrittenRecord} combatant
 */
export function abilitiesOf(combatant) {
  const given = formData.fields.combatant.filter(({ key, fold }) => fold && textOf(key, combatant[key]));
  const values = given.map((field) => {
    const [label, text] = [t(`field.combatant.${field.key}`), textOf(field.key, combatant[field.key])];
    if (field.key === "game") return choiceName(field, text);
    return t("summary.field", { label, value: text });
  });
  return [...values, namesIn(combatant, "stances"), namesIn(combatant, "powers")].filter(Boolean).join(" · ");
}

/** @param {Py.WrittenCombatant} combatant */
function isWounded(combatant) {
  return /[1-9１-９]/.test(plainText(combatant.wounds));
}

/**
 * The states worth seeing without opening the row.
 * @param {Py.WrittenCombatant} combatant
 * @param {import("../setup/form.js").Form} form
 */
export function badgesOf(combatant, form) {
  return [
    isWounded(combatant) && {
      kind: "warning",
      text: t("summary.wounds", { value: plainText(combatant.wounds) }),
    },
    Boolean(combatant.lingering) && {
      kind: "warning",
      text: form.hintsOf(combatant).lingering?.value ?? "…",
    },
    Number(combatant.arrives) > 1 && { text: t("summary.arrives", { value: combatant.arrives }) },
    form.hintsOf(combatant).saves?.flagged === true && { text: t("summary.saves_assumed") },
    isOn(combatant.henchman) && { text: t("field.combatant.henchman") },
    isInRear(combatant, form) && { text: t("field.combatant.rear") },
    isOn(combatant.hidden) && { text: t("field.combatant.hidden") },
  ].filter((badge) => badge !== false);
}

/**
 * A magic-user is, unless its entry says otherwise.
 * @param {Py.WrittenCombatant} combatant
 * @param {Parameters<typeof summaryOf>[1]} form
 */
export const isInRear = (combatant, form) =>
  isBlank(combatant.rear) ? Boolean(form.hintsOf(combatant).rear?.value) : isOn(combatant.rear);
