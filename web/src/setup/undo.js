/** Undo and redo in the form: the buttons, their keys, and the offer that follows a sweeping change. */

import { identity } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { IconButton } from "../parts/button.js";
import { toast } from "../parts/toasts.js";
import { same } from "../store/shapes.js";
import { html, signal, useLayoutEffect } from "../ui.js";
import { t } from "../words.js";

/** @typedef {import("../workspace/edit-history.js").EditHistory} EditHistory */
/** @typedef {{encounter: import("../ui.js").Signal<Py.WrittenEncounter>, history: EditHistory}} Draft */

const inForm = signal(/** @type {Draft | null} */ (null));

/**
 * Say what has just been done, with an Undo for as long as that is the form's last step.
 * @param {Draft} draft
 * @param {string} text
 */
export function offerUndo(draft, text) {
  const after = draft.encounter.value;
  const stands = () => inForm.value === draft && draft.encounter.value === after;
  toast(text, { undo: () => draft.history.undo(), stands });
}

/**
 * The handlers by which the form tells its history what is typing, and in which box.
 * @param {EditHistory} history
 */
export function typingHandlers(history) {
  return {
    onInputCapture: (/** @type {Event} */ { target }) => {
      history.typingIn = target;
    },
    onInput: () => {
      history.typingIn = null;
    },
    onFocusOut: () => history.endTyping(),
  };
}

/**
 * The records of a list that only one version has, or that differ, each in both its versions.
 * @template {Py.WrittenRecord} T
 * @param {T[]} [before]
 * @param {T[]} [after]
 */
function differing(before = [], after = []) {
  const [was, is] = [before, after].map((list) => new Map(list.map((record) => [identity(record), record])));
  return [...new Set([...is.keys(), ...was.keys()])]
    .map((id) => [is.get(id), was.get(id)])
    .filter(([now, then]) => !same(now, then));
}

/**
 * What a step changed, since that may be off the screen.
 * @param {Py.WrittenEncounter} before
 * @param {Py.WrittenEncounter} after
 */
function subjectOf(before, after) {
  if (!same(before.rules, after.rules)) return t("setup.step_rules");
  if (!same(before.ground, after.ground)) return t("setup.step_named", { name: t("field.encounter.ground") });
  const sides = differing(before.sides, after.sides);
  const combatants = sides.flatMap(([now, then]) =>
    now && then ? differing(then.combatants ?? [], now.combatants ?? []) : [],
  );
  const changed = combatants.length === 1 ? combatants : sides;
  const name = changed.length === 1 && changed[0].map((each) => plainText(each?.name).trim()).find(Boolean);
  return name ? t("setup.step_named", { name }) : t("setup.step_encounter");
}

/**
 * @param {Draft} draft
 * @param {"undo" | "redo"} way
 */
function step(draft, way) {
  const before = draft.encounter.value;
  draft.history[way]();
  const after = draft.encounter.value;
  if (after === before) return;
  const stands = () => inForm.value === draft && draft.encounter.value === after;
  toast(t(`setup.${way}_done`, { subject: subjectOf(before, after) }), { stands });
}

/**
 * Text that is not yet part of the encounter is the browser's to undo.
 * @param {KeyboardEvent} event
 */
function wayOf({ key, ctrlKey, metaKey, shiftKey, altKey, isComposing, target }) {
  const unsent = target instanceof HTMLInputElement && target.value && target.closest(".setup-add-more");
  if (!(ctrlKey || metaKey) || altKey || isComposing || unsent || document.querySelector("dialog[open]"))
    return null;
  if (/^z$/i.test(key)) return shiftKey ? "redo" : "undo";
  return ctrlKey && /^y$/i.test(key) ? "redo" : null;
}

/** @param {{draft: Draft, disabled: boolean}} props */
export function UndoButtons({ draft, disabled }) {
  const { canUndo, canRedo } = draft.history;

  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function press(event) {
      const way = wayOf(event);
      if (!way) return;
      event.preventDefault();
      if (!disabled) step(draft, way);
    }
    inForm.value = draft;
    addEventListener("keydown", press);
    return () => {
      if (inForm.peek() === draft) inForm.value = null;
      removeEventListener("keydown", press);
    };
  }, [draft, disabled]);

  return html`<div class="setup-undo">
    <${IconButton} icon="undo" label=${t("app.undo")} aria-keyshortcuts="Control+Z" disabled=${disabled || !canUndo} onClick=${() => step(draft, "undo")} />
    <${IconButton} icon="redo" label=${t("fight.redo")} aria-keyshortcuts="Control+Shift+Z Control+Y" disabled=${disabled || !canRedo} onClick=${() => step(draft, "redo")} />
  </div>`;
}
