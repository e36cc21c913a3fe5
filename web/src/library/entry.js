/** One creature in the list of the library, which opens into its stat block. */

import { engine } from "../engine/client.js";
import { Button } from "../parts/button.js";
import { Icon } from "../parts/icon.js";
import { toastDeletion, toastError } from "../parts/toasts.js";
import { putCreature, removeCreature } from "../store/creatures.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { useAnswer } from "./answer.js";
import { Remarks, titleOf } from "./card.js";
import { storedShelves } from "./shelves.js";
import { Credit, sourceName } from "./sources.js";

/** @typedef {Py.LibraryEntry} Entry */

/** @param {{entry: Entry, rules: unknown, disabled: boolean, onAdd: (entry: Entry) => void}} props */
export function LibraryEntry({ entry, rules, disabled, onAdd }) {
  const [open, setOpen] = useState(false);
  const kinds = entry.remarks.map(({ kind }) => kind);
  const isDoubtful = kinds.includes("guess") || kinds.includes("unread");
  const mark = kinds.includes("incomplete") ? "incomplete" : isDoubtful && "unread";
  return html`<li class="library-entry">
    <div class="library-head">
      <button type="button" class="library-opener" aria-expanded=${open} onClick=${() => setOpen(!open)}>
        <${Icon} name="fold" />
        <span class="grow">
          <span class="paste-name">${entry.combatant.name}</span>
          ${" "}<span class="badge">${sourceName(entry.collection)}</span>
          ${" "}${mark && html`<span class="badge warning">${t(`paste.remark.${mark}`)}</span>`}
          ${!mark && entry.partly_played && html`<span class="badge">${t("library.partly_played")}</span>`}
          ${!open && html`<span class="library-gist">${entry.gist}</span>`}
        </span>
      </button>
      <${Button} aria-label=${t("paste.add_named", { name: titleOf(entry) })} disabled=${disabled} onClick=${() => onAdd(entry)}>
        ${t("paste.add")}
      <//>
    </div>
    ${open && html`<${StatBlock} entry=${entry} rules=${rules} />`}
  </li>`;
}

/** @param {{entry: Entry, rules: unknown}} props */
function StatBlock({ entry, rules }) {
  const { combatant, type } = entry;
  const { name, notes } = combatant;
  const ask = () => engine.call("library.block", { combatant, type, rules });
  const { value: block, problem } = useAnswer(ask, JSON.stringify(combatant), 0);
  const converted = entry.conversions.length
    ? [{ kind: "converted", message: entry.conversions.join(", ") }]
    : [];

  async function remove() {
    const record = (await storedShelves()).get(entry.collection)?.find(({ id }) => id === entry.id);
    if (!record) return;
    await removeCreature(record.id);
    toastDeletion(t("library.removed", { name }), () => putCreature(record));
  }

  if (!block) return problem && html`<p class="field-error">${problem}</p>`;
  return html`<div class="library-block">
    <dl>${block.map(({ label, text }) => html`<dt>${label}</dt><dd class="lines">${text}</dd>`)}</dl>
    <${Remarks} remarks=${[...converted, ...(entry.remarks ?? [])]} />
    ${
      notes &&
      html`<div class="library-notes">${String(notes)
        .split("\n")
        .map((line) => html`<p>${line}</p>`)}</div>`
    }
    <${Credit} source=${entry.collection} />
    ${
      entry.id &&
      html`<${Button} kind="quiet" icon="remove" onClick=${() => remove().catch(toastError)}>
        ${t("library.remove", { name })}
      <//>`
    }
  </div>`;
}
