/** What has happened to the party, the latest first. */
import { TextBox } from "../fight/inputs.js";
import { Button, IconButton } from "../parts/button.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { changeAndTell, inOurLanguage, travel } from "./changes.js";
import { ChangeDialog, useAttempt } from "./form.js";

const PAGE = 12;

/** @param {{entry: Py.JournalEntry}} props */
export function Lines({ entry }) {
  return html`<ul class="campaign-lines">
    ${entry.lines.map((/** @type {Record<string, string>} */ line) => html`<li>${inOurLanguage(line)}</li>`)}
  </ul>`;
}

/** @param {{id: string, onClose: () => void}} props */
function NoteDialog({ id, onClose }) {
  const [text, setText] = useState("");
  const [points, setPoints] = useState("");
  const [treasure, setTreasure] = useState("");
  return html`<${ChangeDialog} title=${t("campaign.add_note")} action=${t("campaign.save")} onSubmit=${() => changeAndTell(id, { do: "note", text, points, treasure })} onClose=${onClose}>
    <${TextBox} label=${t("campaign.note")} autofocus value=${text} onChange=${setText} />
    <${TextBox} label=${t("campaign.points_to_share")} inputmode="numeric" value=${points} onChange=${setPoints} />
    <${TextBox} label=${t("campaign.treasure")} placeholder=${t("campaign.treasure_example")} value=${treasure} onChange=${setTreasure} />
  <//>`;
}

/** @param {{record: import("../store/shapes.js").CampaignRecord, locked: boolean}} props */
export function Journal({ record: { id, campaign }, locked }) {
  const [count, setCount] = useState(PAGE);
  const [noting, setNoting] = useState(false);
  const { attempt } = useAttempt();
  const { journal, undone, fighting } = campaign;
  const entries = journal.slice(-count).reverse();
  const redoable = undone[undone.length - 1];
  const mayRedo = undone.length > 0 && (!locked || redoable.fight === fighting?.fight);
  return html`<section class="campaign-section" aria-labelledby="campaign-journal">
    <div class="campaign-section-head">
      <h3 id="campaign-journal">${t("campaign.journal")}</h3>
      <${IconButton} icon="undo" label=${t("campaign.undo")} disabled=${locked || !entries[0]?.back} onClick=${() => attempt(() => travel(id, "undo", entries[0]))} />
      <${IconButton} icon="redo" label=${t("campaign.redo")} disabled=${!mayRedo} onClick=${() => attempt(() => travel(id, "redo", redoable))} />
      <${Button} icon="add" disabled=${locked} onClick=${() => setNoting(true)}>${t("campaign.add_note")}<//>
    </div>
    ${entries.length === 0 && html`<p class="empty">${t("campaign.no_journal")}</p>`}
    <ol class="campaign-list campaign-journal" aria-labelledby="campaign-journal" hidden=${entries.length === 0}>
      ${entries.map(
        (entry) => html`<li>
          <div class="grow"><b class="serif">${inOurLanguage(entry.title)}</b><${Lines} entry=${entry} /></div>
          <span class="muted small">${entry.on}</span>
        </li>`,
      )}
    </ol>
    ${journal.length > count && html`<${Button} kind="quiet" onClick=${() => setCount(count * 3)}>${t("campaign.earlier")}<//>`}
    ${noting && html`<${NoteDialog} id=${id} onClose=${() => setNoting(false)} />`}
  </section>`;
}
