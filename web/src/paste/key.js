/** Pasting a dungeon's key, and choosing which of its rooms become encounters. */

import { withField } from "../encounter/edits.js";
import { useAnswer } from "../library/answer.js";
import { Numbers, Remarks, titleOf } from "../library/card.js";
import { Button } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { Dialog } from "../parts/dialog.js";
import { toastError } from "../parts/toasts.js";
import { readNote, writeNote } from "../store/tab-notes.js";
import { effect, html, signal, useState } from "../ui.js";
import { t } from "../words.js";
import { Box } from "./box.js";
import { fileDrop } from "./drop.js";
import { GameChoice } from "./game.js";
import { readKey, textOfFile } from "./reading.js";
import { rowsOf } from "./rows.js";

/** @typedef {import("./reading.js").KeyedRoom} KeyedRoom */
/** @typedef {{text: string, game: string, aboutFile: import("./reading.js").Remark[], ticks: Record<string, boolean>}} Unsent */

/** A whole level takes longer to read than a stat block. */
const PAUSE_MS = 400;
/** @type {Unsent} */
const NOTHING = { text: "", game: "", aboutFile: [], ticks: {} };
/** The paste outlasts the dialog and a reload. `ticks` has the rows that the referee has ticked or unticked. */
const unsent = signal(/** @type {Unsent} */ (readNote("key") ?? NOTHING));
effect(() => writeNote("key", unsent.value.text && unsent.value));

/**
 * It closes itself once `onAdd` has succeeded. If that fails, it says why and keeps the paste.
 * `has` tells the rooms that were added before, which are left out unless the referee ticks them one by one.
 * @param {{rules: Py.WrittenRules, has: (room: KeyedRoom["room"]) => boolean, onAdd: (rooms: KeyedRoom["room"][]) => unknown, onClose: () => void}} props
 */
export function KeyDialog({ rules, has, onAdd, onClose }) {
  const { text, game, aboutFile, ticks } = unsent.value;
  const [busy, setBusy] = useState(false);
  const [hasMap, setMap] = useState(false);
  const ask = async () => (text.trim() ? readKey(text, rules, game) : null);
  const answer = useAnswer(ask, JSON.stringify([rules, game]) + text, PAUSE_MS);
  const rooms = answer.value?.rooms ?? [];
  const rows = rowsOf(rooms.map(({ room }) => room.name));
  const known = rooms.map(({ room }) => has(room));
  const newRows = rows.filter((_, index) => !known[index]);
  const ticked = rooms.map(({ wanted }, index) => ticks[rows[index]] ?? (wanted && !known[index]));
  const chosen = rooms.filter((_, index) => ticked[index]).map(({ room }) => room);
  const withFoes = rooms.filter(({ foes }) => foes.length).length;

  /** @param {string} text */
  function setText(text) {
    unsent.value = text ? { ...unsent.value, text } : NOTHING;
  }

  /** @param {string} game */
  function setGame(game) {
    unsent.value = { ...unsent.value, game };
  }

  /** @param {File} file */
  function open(file) {
    textOfFile(file).then(({ text, remarks }) => {
      unsent.value = { ...NOTHING, text, aboutFile: remarks };
    }, toastError);
  }

  /**
   * @param {string[]} some
   * @param {boolean} wanted
   */
  function tick(some, wanted) {
    const changed = Object.fromEntries(some.map((row) => [row, wanted]));
    unsent.value = { ...unsent.value, ticks: { ...unsent.value.ticks, ...changed } };
  }

  async function add() {
    setBusy(true);
    try {
      await onAdd(hasMap ? chosen.map((room) => withField(room, "ground", undefined)) : chosen);
    } catch (error) {
      setBusy(false);
      return toastError(error);
    }
    unsent.value = NOTHING;
    onClose();
  }

  const footer = html`<div class="grow paste-keep">
      ${
        newRows.length > 1 &&
        html`<${Check} label=${t("key.all")} checked=${ticked.every((each, index) => each || known[index])} onChange=${(/** @type {boolean} */ wanted) => tick(wanted ? newRows : rows, wanted)} />`
      }
    </div>
    <${Button} kind="primary" disabled=${busy || answer.stale || !chosen.length} onClick=${add}>
      ${chosen.length ? t("key.add_count", { count: chosen.length }) : t("paste.add")}
    <//>`;

  return html`<div ...${fileDrop(open)}>
    <${Dialog} title=${t("key.title")} onClose=${onClose} wide class="paste-dialog" footer=${footer}>
      <div class="stack">
        <${Box}
          paste=${{ text, setText, open, answer }}
          label=${t("key.box")}
          example=${t("key.box_example")}
          status=${answer.value ? t("key.found", { count: withFoes }) : t("key.box_help")}
        />
        ${withFoes > 0 && html`<${GameChoice} game=${game || answer.value?.game} onChange=${setGame} />`}
        ${withFoes > 0 && html`<${Check} label=${t("setup.map")} checked=${hasMap} onChange=${setMap} />`}
        ${aboutFile.length > 0 && html`<div><${Remarks} remarks=${aboutFile} /></div>`}
        ${
          rooms.length > 0 &&
          html`<ul class="paste-list" aria-label=${t("paste.preview")}>
            ${rooms.map(
              (room, index) => html`<${Room}
                key=${rows[index]}
                ...${room}
                known=${known[index]}
                checked=${ticked[index]}
                onChange=${(/** @type {boolean} */ wanted) => tick([rows[index]], wanted)}
              />`,
            )}
          </ul>`
        }
      </div>
    <//>
  </div>`;
}

/** @param {KeyedRoom & {known: boolean, checked: boolean, onChange: (checked: boolean) => void}} props */
function Room({ room, foes, remarks, known, checked, onChange }) {
  return html`<li class="paste-card">
    <${Check} label=${html`<span class="paste-name">${room.name}</span>${known && html` <span class="badge">${t("key.known")}</span>`}`} checked=${checked} onChange=${onChange} />
    ${foes.map(
      (entry) => html`<div class="key-foe">
        <strong>${titleOf(entry)}</strong>
        <${Numbers} entry=${entry} />
        <${Remarks} remarks=${entry.remarks} />
      </div>`,
    )}
    ${!foes.length && !remarks.length && html`<p class="muted small">${t("key.empty")}</p>`}
    <${Remarks} remarks=${remarks} />
    ${
      room.notes &&
      html`<details class="fold">
        <summary>${t("paste.notes")}</summary>
        <p class="lines small">${room.notes}</p>
      </details>`
    }
  </li>`;
}
