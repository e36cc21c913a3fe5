/** Lists of effects: an attack's riders, what a power does, and the branches of a save. */

import { identity, itemsOf } from "../encounter/edits.js";
import { formData, isBlank } from "../encounter/form-data.js";
import { Button } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { ActionSheet } from "../parts/dialog.js";
import { MenuButton } from "../parts/menu-button.js";
import { html, useState } from "../ui.js";
import { hasWords, t } from "../words.js";
import { Fields, Labelled, StrayProblems, withText } from "./fields.js";
import { useFirstFocus } from "./focus.js";
import { FoldLine, useOpen } from "./fold.js";
import { useForm } from "./form.js";

/** Every kind of effect that Python describes. `condition` comes before `damage`, which may be one of its numbers. */
function effectKinds() {
  const described = Object.keys(formData.fields).flatMap((record) => /^effect_(.+)/.exec(record)?.[1] ?? []);
  return [...new Set(["save", "condition", ...described])];
}

/**
 * What the menu of effects offers, each as it is before anything is typed.
 * @param {string} game
 * @returns {Record<string, Py.WrittenRecord>}
 */
function blanks(game) {
  const pathfinder = game === "pathfinder";
  const save = { save: pathfinder ? "fort" : "death" };
  const half = { save: pathfinder ? "ref" : "breath", fail: [{ damage: "" }], pass: "half" };
  /** @type {Record<string, string | number | boolean>} */
  const begunWith = { ...save, slay: true, manoeuvre: "grab", ability: "str", drain: 1, dispel: 1 };
  const kinds = ["damage", ...effectKinds()].map((kind) => [kind, { [kind]: begunWith[kind] ?? "" }]);
  return { save, half, ...Object.fromEntries(kinds) };
}

/** @param {{holder: Py.WrittenRecord, list: string, depth: number, label?: string}} props */
function AddEffect({ holder, list, depth, label = t("setup.add_effect") }) {
  const form = useForm();
  const [choosing, setChoosing] = useState(false);
  const deepest = depth >= formData.limits.effect_nesting;
  const actions = Object.entries(blanks(form.rules.game))
    .filter(([, blank]) => !(deepest && blank.fail))
    .map(([name, blank]) => ({
      icon: "add",
      label: t(`effect_kind.${name}`),
      detail: hasWords(`effect_kind.${name}.line`) ? t(`effect_kind.${name}.line`) : undefined,
      run: () => form.addBlank(holder, list, blank),
    }));
  return html`<div class="row">
    <${Button} kind="quiet" icon="add" class="setup-link" onClick=${() => setChoosing(true)}>${label}<//>
    ${choosing && html`<${ActionSheet} title=${label} actions=${actions} onClose=${() => setChoosing(false)} />`}
  </div>`;
}

/** @param {{holder: Py.WrittenRecord, list: string, title: string, depth?: number, headed?: boolean}} props */
export function EffectList({ holder, list, title, depth = 1, headed = true }) {
  const effects = itemsOf(holder, list);
  const tooDeep = depth > formData.limits.effect_nesting;
  if (tooDeep && effects.length === 0) return null;
  return html`<div class="setup-effects" role="group" aria-label=${title}>
    ${headed && html`<p class="eyebrow">${title}</p>`}
    ${effects.map(
      (effect) =>
        html`<${Effect} key=${identity(effect)} holder=${holder} list=${list} effect=${effect} depth=${depth} />`,
    )}
    ${!tooDeep && html`<${AddEffect} holder=${holder} list=${list} depth=${depth} />`}
  </div>`;
}

/** @type {Record<string, string[]>} */
const BRANCHES = { zone: ["on_entry", "each_round"], choose: ["choose"] };
const LATER_EFFECTS = ["each_round", "when_kept", "when_struck", "at_end"];

/**
 * The numbers of a condition or a stance: those that it has, and a list from which to add any other.
 * @param {{record: Py.WrittenRecord, more: boolean, depth: number}} props
 */
export function NumberFields({ record, more, depth }) {
  const [asked, setAsked] = useState(/** @type {string[]} */ ([]));
  const lists = LATER_EFFECTS.filter((list) => asked.includes(list) || itemsOf(record, list).length > 0);
  /** @param {object} props */
  const select = (
    props,
  ) => html`<select ...${props} value="" onChange=${withText((key) => setAsked([...asked, key]))}>
    <option value="">${t("setup.choose")}</option>
    ${formData.fields.numbers.map(({ key }) => html`<option value=${key}>${t(`field.numbers.${key}`)}</option>`)}
    ${depth < formData.limits.effect_nesting && LATER_EFFECTS.map((list) => html`<option value=${list}>${t(`setup.${list}`)}</option>`)}
  </select>`;
  return html`<${Fields} kind="numbers" record=${record} more=${false} asked=${asked} />
    ${more && html`<div class="setup-grid"><${Labelled} label=${t("setup.add_number")} span="wide" control=${select} /></div>`}
    ${lists.map((list) => html`<${EffectList} holder=${record} list=${list} title=${t(`setup.${list}`)} depth=${depth + 1} />`)}`;
}

/** @param {{save: Py.WrittenRecord, more: boolean, depth: number}} props */
function Outcomes({ save, more, depth }) {
  const form = useForm();
  const hasOwnPass = itemsOf(save, "pass").length > 0;
  const half = typeof save.pass === "string" && !isBlank(save.pass);
  const offersHalf =
    half || (!hasOwnPass && itemsOf(save, "fail").some((effect) => kindOf(effect) === "damage"));
  const setHalf = (/** @type {boolean} */ on) => form.set(save, "pass", on ? "half" : undefined);
  return html`<${EffectList} holder=${save} list="fail" title=${t("setup.on_failure")} depth=${depth + 1} />
    ${offersHalf && html`<${Check} label=${t("setup.half_on_pass")} checked=${half} onChange=${setHalf} />`}
    ${(hasOwnPass || (more && !half)) && html`<${EffectList} holder=${save} list="pass" title=${t("setup.on_pass")} depth=${depth + 1} />`}`;
}

/** @param {Py.WrittenRecord} effect */
function kindOf(effect) {
  const named = effectKinds().filter((kind) => Object.hasOwn(effect, kind));
  return named.find((kind) => kind === "condition" || !isBlank(effect[kind])) ?? named[0];
}

/** @param {{holder: Py.WrittenRecord, list: string, effect: Py.WrittenRecord, depth: number}} props */
function Effect({ holder, list, effect, depth }) {
  const form = useForm();
  const [more, setMore] = useState(false);
  const element = useFirstFocus(form.isUnfinished(effect));
  const kind = kindOf(effect);
  const title = t(`effect_kind.${kind ?? "unknown"}`);
  const actions = () => [
    { icon: more ? "up" : "fold", label: t(more ? "setup.fewer" : "setup.more"), run: () => setMore(!more) },
    ...form.listActions(holder, list, effect, {}, title),
  ];
  return html`<div ref=${element} class="setup-effect" role="group" aria-label=${title}>
    <div class="setup-attack">
      <div class="grow">${kind ? html`<${Fields} kind=${`effect_${kind}`} record=${effect} more=${more} />` : title}</div>
      <${MenuButton} label=${t("setup.actions_for", { name: title })} title=${title} actions=${actions} />
    </div>
    <${Fields} kind="scope" record=${effect} more=${more} />
    <${StrayProblems} kind=${`effect_${kind}`} also=${kind === "condition" ? ["scope", "numbers"] : ["scope"]} record=${effect} />
    ${kind === "condition" && html`<${NumberFields} record=${effect} more depth=${depth} />`}
    ${BRANCHES[kind]?.map((list) => html`<${EffectList} holder=${effect} list=${list} title=${t(list === "choose" ? "setup.options" : `setup.${list}`)} depth=${depth + 1} />`)}
    ${kind === "save" && html`<${Outcomes} save=${effect} more=${more} depth=${depth} />`}
    ${kind === "manoeuvre" && html`<${EffectList} holder=${effect} list="fail" title=${t("setup.if_it_works")} depth=${depth + 1} />`}
  </div>`;
}

/**
 * What follows an attack's hits: a sentence that opens into its effects.
 * @param {{attack: Py.WrittenAttack, offered: boolean}} props
 */
export function Riders({ attack, offered }) {
  const form = useForm();
  const effects = itemsOf(attack, "on_hit");
  const needed = effects.some((effect) => form.isTroubled(effect) || form.isUnfinished(effect));
  const [open, setOpen] = useOpen(needed || Boolean(form.problemsOf(attack).needs_hits));
  const hits = html`<${Fields} kind="attack" fold="riders" record=${attack} more=${offered && effects.length > 0} />`;
  if (effects.length === 0) {
    return html`${hits}${offered && html`<${AddEffect} holder=${attack} list="on_hit" depth=${1} label=${t("setup.add_rider")} />`}`;
  }
  return html`<${FoldLine} label=${t("setup.on_hit")} says=${form.hintsOf(attack).on_hit?.says} open=${open} onChange=${setOpen} />
    ${open && html`<${EffectList} holder=${attack} list="on_hit" title=${t("setup.on_hit")} headed=${false} />`} ${hits}`;
}
