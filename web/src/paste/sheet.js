/** Pasted creatures, and the preview of what was read. */

import { useAnswer } from "../library/answer.js";
import { InARound, Numbers, Remarks, titleOf } from "../library/card.js";
import { Button } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { toast, toastError } from "../parts/toasts.js";
import { putCreatures } from "../store/creatures.js";
import { html, useEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { Box } from "./box.js";
import { GameChoice, RulesOffer } from "./game.js";
import { keepInLibrary, readPaste, textOfFile } from "./reading.js";
import { rowsOf } from "./rows.js";
import { EMPTY_SHEET } from "./unsent.js";

/** @typedef {import("./reading.js").Entry} Entry */
/** @typedef {ReturnType<typeof usePaste>} Paste */

const SHOWN_AT_FIRST = 50;

/**
 * @param {{text?: string, file?: File}} opening
 * @param {Py.WrittenEncounter} encounter
 * @param {import("./unsent.js").Unsent} unsent outlasts the dialog, so that closing it loses nothing
 */
export function usePaste(opening, encounter, unsent) {
  const [sheet, setSheet] = useState(opening.text ? { ...EMPTY_SHEET, text: opening.text } : unsent.sheet);
  const { text, game, aboutFile } = sheet;
  const answer = useAnswer(
    async () => (text.trim() ? readPaste(text, encounter, { game }) : null),
    JSON.stringify([encounter.rules, game]) + text,
  );
  const creatures = answer.value?.creatures ?? [];
  const rows = rowsOf(creatures.map(({ combatant }) => combatant.name));
  const leftOut = stillLeftOut(sheet.leftOut, sheet.rows, rows);
  unsent.sheet = sheet;

  /** @param {string} text */
  function setText(text) {
    setSheet(text ? { ...sheet, text, ...(rows.length > 0 && { leftOut, rows }) } : EMPTY_SHEET);
  }

  /** @param {File} file */
  function open(file) {
    textOfFile(file).then(
      ({ text, remarks }) => setSheet({ ...EMPTY_SHEET, text, aboutFile: remarks }),
      toastError,
    );
  }

  useEffect(() => opening.file && open(opening.file), []);

  /**
   * @param {Py.PastedCreature} entry
   * @param {boolean} wanted
   */
  function choose(entry, wanted) {
    const row = rows[creatures.indexOf(entry)];
    setSheet({
      ...sheet,
      rows,
      leftOut: wanted ? leftOut.filter((other) => other !== row) : [...leftOut, row],
    });
  }

  const chosen = creatures.filter((_, index) => !leftOut.includes(rows[index]));
  const setGame = (/** @type {string} */ game) => setSheet({ ...sheet, game });
  return { text, setText, game, setGame, open, aboutFile, answer, chosen, choose };
}

/**
 * A row that has been renamed where it stands is still the same row.
 * @param {string[]} leftOut
 * @param {string[]} before
 * @param {string[]} now
 */
function stillLeftOut(leftOut, before, now) {
  return leftOut.map((row) => {
    const successor = before.length === now.length && !now.includes(row) && now[before.indexOf(row)];
    return successor && !before.includes(successor) ? successor : row;
  });
}

/** @param {{paste: Paste, onRules?: import("./game.js").OnRules}} props */
export function PasteBox({ paste, onRules }) {
  const { value } = paste.answer;
  const found = value && t(`paste.found.${value.source}`, { count: value.creatures.length });
  return html`<${Box} paste=${paste} label=${t("paste.box")} example=${t("paste.box_example")} status=${found || t("paste.box_help")} />
    ${value?.other_game && onRules && html`<${RulesOffer} game=${value.other_game} onRules=${onRules} />`}
    ${value && html`<${Preview} reading=${value} paste=${paste} />`}`;
}

/** @param {{reading: import("./reading.js").Reading, paste: Paste}} props */
function Preview({ reading: { creatures, game, remarks: aboutText }, paste }) {
  const remarks = [...paste.aboutFile, ...aboutText];
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? creatures : creatures.slice(0, SHOWN_AT_FIRST);
  return html`${game !== null && html`<${GameChoice} game=${paste.game || game} onChange=${paste.setGame} />`}
    ${remarks.length > 0 && html`<div><${Remarks} remarks=${remarks} /></div>`}
    <ul class="paste-list" aria-label=${t("paste.preview")}>
      ${shown.map(
        (entry) => html`<li class="paste-card">
          <${Check}
            label=${html`<span class="paste-name">${titleOf(entry)}</span>`}
            checked=${paste.chosen.includes(entry)}
            onChange=${(/** @type {boolean} */ wanted) => paste.choose(entry, wanted)}
          />
          <${Numbers} entry=${game ? entry : { ...entry, numbers: [entry.game, ...entry.numbers] }} />
          <${Remarks} remarks=${entry.remarks} />
          ${
            entry.combatant.notes &&
            html`<details class="fold">
              <summary>${t("paste.notes")}</summary>
              <p class="lines small">${entry.combatant.notes}</p>
            </details>`
          }
          <${InARound} entry=${entry} />
        </li>`,
      )}
    </ul>
    ${
      shown.length < creatures.length &&
      html`<${Button} onClick=${() => setShowsAll(true)}>${t("paste.show_all", { count: creatures.length })}<//>`
    }`;
}

/** @param {{paste: Paste, add: (entries: Entry[]) => Promise<void>, onDone: () => void}} props */
export function PasteActions({ paste: { chosen, answer }, add, onDone }) {
  const [keeps, setKeeps] = useState(true);
  const [busy, setBusy] = useState(false);
  const isNew = Boolean(answer.value) && answer.value?.source !== "library";
  const count = chosen.reduce((sum, entry) => sum + (Number(entry.combatant.count) || 1), 0);

  async function confirm() {
    setBusy(true);
    try {
      await add(chosen);
    } catch (error) {
      setBusy(false);
      return toastError(error);
    }
    const told = t("paste.added_count", { count });
    toast(told);
    const replaced = isNew && keeps && (await keepInLibrary(chosen).catch(toastError));
    if (replaced && replaced.length > 0) {
      const key = replaced.length === 1 ? "paste.library_updated" : "library.updated";
      const action = { label: t("library.keep_old"), run: () => putCreatures(replaced).catch(toastError) };
      toast(`${told} ${t(key, { name: replaced[0].name, count: replaced.length })}`, { action });
    }
    onDone();
  }

  return html`<div class="grow paste-keep">
      ${isNew && html`<${Check} label=${t("paste.keep")} checked=${keeps} onChange=${setKeeps} />`}
    </div>
    <${Button} kind="primary" disabled=${busy || answer.stale || !count} onClick=${confirm}>
      ${count ? t("paste.add_count", { count }) : t("paste.add")}
    <//>`;
}
