/** Searching the library, and exporting rosters. */
import { engine } from "../engine/client.js";
import { Button, IconButton } from "../parts/button.js";
import { download, fileName } from "../parts/files.js";
import { Notice } from "../parts/notice.js";
import { toast, toastError } from "../parts/toasts.js";
import { putCreature, removeCreature } from "../store/creatures.js";
import { html, useId, useState } from "../ui.js";
import { t } from "../words.js";
import { useAnswer } from "./answer.js";
import { Numbers, titleOf } from "./card.js";
import { ownCreatures, searchLibrary } from "./reading.js";

/** @typedef {import("../store/shapes.js").Json} Json */
/** @typedef {import("./reading.js").Entry} Entry */

/** @param {{encounter: Json, onAdd: (entry: Entry) => void}} props */
export function Library({ encounter, onAdd }) {
  const [query, setQuery] = useState("");
  const [count, setCount] = useState("1");
  const [changes, setChanges] = useState(0);
  const id = useId();
  const wanted = { query, count: count.trim() || "1" };
  const { value, problem, stale } = useAnswer(
    () => searchLibrary(wanted, encounter),
    JSON.stringify([wanted, changes]),
  );
  const changed = () => setChanges((before) => before + 1);

  /** @param {Entry} entry */
  async function remove(entry) {
    const record = (await ownCreatures()).find((each) => each.id === entry.id);
    if (!record) return changed();
    await removeCreature(record.id);
    changed();
    toast(t("paste.removed", { name: record.name }), { undo: () => putCreature(record).then(changed) });
  }

  /** @param {(value: string) => void} set */
  const typedInto = (set) => (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    set(event.currentTarget.value);

  return html`<div class="paste-search">
      <div class="field grow">
        <label class="field-label" for=${id}>${t("paste.search")}</label>
        <input id=${id} class="input" type="search" autocomplete="off" value=${query} onInput=${typedInto(setQuery)} />
      </div>
      <div class="field paste-count">
        <label class="field-label" for=${`${id}-count`}>${t("paste.how_many")}</label>
        <input id=${`${id}-count`} class="input" inputmode="numeric" value=${count} onInput=${typedInto(setCount)} />
      </div>
    </div>
    <p class="muted small" role="status">
      ${value ? t(value.length ? "paste.matches" : "paste.no_match", { count: value.length }) : !problem && t("paste.reading")}
    </p>
    ${problem && html`<${Notice} kind="error">${problem}<//>`}
    <ul class="paste-list" aria-label=${t("paste.library")}>
      ${value?.map(
        (
          entry,
        ) => html`<li class="paste-card paste-shelved" key=${entry.id || `${entry.collection} ${entry.combatant.name}`}>
          <div class="grow">
            <p>
              <span class="paste-name">${entry.combatant.name}</span>
              ${" "}<span class="badge">${t(`paste.collection.${entry.collection}`)}</span>
            </p>
            <${Numbers} entry=${entry} />
          </div>
          ${
            entry.id &&
            html`<${IconButton}
              icon="remove"
              label=${t("paste.remove", { name: entry.combatant.name })}
              onClick=${() => remove(entry).catch(toastError)}
            />`
          }
          <${Button} aria-label=${t("paste.add_named", { name: titleOf(entry) })} disabled=${stale} onClick=${() => onAdd(entry)}>
            ${t("paste.add")}
          <//>
        </li>`,
      )}
    </ul>
    <p class="muted small">${t("paste.credit")}</p>`;
}

/**
 * @param {string} title
 * @param {Json} request
 */
async function downloadRoster(title, request) {
  download(fileName(title, "csv"), await engine.call("paste.roster", request), "text/csv");
}

/** @param {{encounter: Json, side: Json}} props */
export function LibraryActions({ encounter, side: { name, combatants } }) {
  async function exportOwn() {
    const own = await ownCreatures();
    if (own.length) await downloadRoster("roundcaller library", { own });
    else toast(t("paste.none_of_your_own"));
  }

  const exportSide = () => downloadRoster(String(name ?? ""), { combatants, rules: encounter.rules });

  return html`<${Button} icon="download" disabled=${!combatants?.length} onClick=${() => exportSide().catch(toastError)}>
      ${t("paste.export_side")}
    <//>
    <${Button} icon="download" onClick=${() => exportOwn().catch(toastError)}>${t("paste.export_own")}<//>`;
}
