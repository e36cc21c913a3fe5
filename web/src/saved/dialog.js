/** The list of saved encounters and fights. */

import { addRooms } from "../campaign/actions.js";
import { formData, isOn } from "../encounter/form-data.js";
import { titleOf } from "../encounter/summary.js";
import { chooseFile, downloadBackup } from "../files/files.js";
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { MenuButton } from "../parts/menu-button.js";
import { toastError } from "../parts/toasts.js";
import { withText } from "../setup/fields.js";
import { campaignWith, nameOfCampaign, wantCampaigns } from "../store/campaigns.js";
import { storageTrouble } from "../store/database.js";
import { latestFights } from "../store/listing.js";
import { lastChange, listDamaged, listRecords, reachableRecords } from "../store/records.js";
import { html, useEffect, useState } from "../ui.js";
import { t, when } from "../words.js";
import { showCampaign, workspace } from "../workspace/workspace.js";
import { duplicate, nameOf, open, partyIn, remove, rename, saveAsFile, start } from "./actions.js";
import { DamagedList } from "./damaged.js";

/** @typedef {import("./actions.js").Saved} Saved */
/** @typedef {import("./actions.js").Kind} Kind */

/** A list longer than this gets a search box. */
const SHORT_LIST = 8;

/** Rows are drawn a few at first, and then more at a time. */
const [FIRST_ROWS, MORE_ROWS] = [15, 50];

/** @param {number} fightsWanted */
async function readShelves(fightsWanted) {
  const [records, fights] = await Promise.all([listRecords("encounters"), latestFights(fightsWanted)]);
  const damaged = await listDamaged();
  return { encounters: { records, total: records.length }, fights, damaged, unread: false };
}

/** What can be listed while the store cannot be read: the records that are only in memory. */
async function shelvesInMemory() {
  const shelf = (/** @type {Saved[]} */ records) => ({ records, total: records.length });
  const [encounters, fights] = [await reachableRecords("encounters"), await reachableRecords("fights")];
  return { encounters: shelf(encounters), fights: shelf(fights), damaged: [], unread: true };
}

/** @param {Saved} record */
function detailOf(record) {
  const changed = when(record.updated);
  if ("encounter" in record) {
    const foes = record.encounter.sides.filter((side) => !isOn(side.players));
    const names = foes.flatMap((side) => side.combatants ?? []).map(titleOf);
    return [changed, names.join(", ")].filter(Boolean).join(" · ");
  }
  const state = !record.played ? "saved.not_begun" : record.over ? "saved.over" : "saved.in_progress";
  return [t(state, { round: record.round }), record.origin === "sample" && t("saved.sample"), changed]
    .filter(Boolean)
    .join(" · ");
}

/** @param {{name: string, onRename: (name: string) => void, onClose: () => void}} props */
function RenameDialog({ name, onRename, onClose }) {
  const [text, setText] = useState(name);

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    onRename(text.trim());
    onClose();
  }

  return html`<${Dialog} title=${t("saved.rename")} onClose=${onClose}>
    <form class="row" onSubmit=${submit}>
      <input class="input grow" aria-label=${t("saved.name")} autofocus maxlength=${formData.limits.name_length} value=${text} onInput=${withText(setText)} />
      <${Button} kind="primary" type="submit">${t("saved.rename")}<//>
    </form>
  <//>`;
}

/** @param {{kind: Kind, record: Saved, onClose: () => void}} props */
function Entry({ kind, record, onClose }) {
  const [renaming, setRenaming] = useState(false);
  const campaign = campaignWith(workspace.value.campaign);
  const { id } = record;
  const name = nameOf(record);
  const party = partyIn(record);

  /** @param {() => Promise<unknown>} action */
  const leaving = (action) => () => {
    onClose();
    action().catch(toastError);
  };

  const actions = () => [
    "encounter" in record &&
      campaign && {
        icon: "add",
        label: t("campaign.add_to", { name: nameOfCampaign(campaign) }),
        detail: t("campaign.add_to_detail"),
        run: leaving(() => addRooms(campaign.id, [record.encounter]).then(() => showCampaign(campaign.id))),
      },
    { icon: "edit", label: t("saved.rename"), run: () => setRenaming(true) },
    { icon: "copy", label: t("setup.duplicate"), run: () => duplicate(kind, id).catch(toastError) },
    { icon: "download", label: t("saved.save_file"), run: () => saveAsFile(kind, id).catch(toastError) },
    {
      icon: "remove",
      label: t("saved.delete"),
      detail: party && t("campaign.delete_fight_detail", { campaign: party }),
      run: () => remove(kind, id).catch(toastError),
      danger: true,
    },
  ];

  return html`<li>
    <button type="button" class="saved-entry" onClick=${leaving(() => open(kind, id))}>
      <b>${name}</b> <small>${detailOf(record)}</small>
    </button>
    ${kind === "encounters" && html`<${Button} onClick=${leaving(() => start(id))}>${t("saved.start")}<//>`}
    <${MenuButton} label=${t("setup.actions_for", { name })} title=${name} actions=${actions} />
    ${
      renaming &&
      html`<${RenameDialog} name=${name} onRename=${(/** @type {string} */ text) => rename(kind, id, text).catch(toastError)} onClose=${() => setRenaming(false)} />`
    }
  </li>`;
}

/** @param {{onClose: () => void}} props */
export function SavedDialog({ onClose }) {
  const [shelves, setShelves] = useState(
    /** @type {Awaited<ReturnType<typeof readShelves | typeof shelvesInMemory>> | null} */ (null),
  );
  const [search, setSearch] = useState("");
  const [rows, setRows] = useState({ encounters: FIRST_ROWS, fights: FIRST_ROWS });
  const change = lastChange.value;
  const sought = search.trim().toLowerCase();
  const fightsWanted = sought ? Number.POSITIVE_INFINITY : rows.fights;
  useEffect(() => void (workspace.value.campaign && wantCampaigns()), []);

  useEffect(() => {
    let wanted = true;
    readShelves(fightsWanted)
      .catch(shelvesInMemory)
      .then((read) => wanted && setShelves(read));
    return () => {
      wanted = false;
    };
  }, [change, fightsWanted, storageTrouble.value]);

  /**
   * @param {Kind} kind
   * @param {{records: Saved[], total: number}} read
   */
  function shelf(kind, { records, total }) {
    const found = records.filter((record) => nameOf(record).toLowerCase().includes(sought));
    const shown = found.slice(0, rows[kind]);
    const left = (sought ? found.length : total) - shown.length;
    const searching = Boolean(sought) && records.length < total;
    const nothing = searching ? "saved.searching" : total ? "saved.no_match" : `saved.no_${kind}`;
    const more = () => setRows({ ...rows, [kind]: rows[kind] + MORE_ROWS });
    return html`<h3>${t(`saved.${kind}`)}</h3>
      ${found.length === 0 && !shelves?.unread && html`<p class="empty">${t(nothing)}</p>`}
      <ul class="saved-list" aria-label=${t(`saved.${kind}`)} aria-busy=${searching} hidden=${found.length === 0}>
        ${shown.map((record) => html`<${Entry} key=${record.id} kind=${kind} record=${record} onClose=${onClose} />`)}
      </ul>
      ${left > 0 && html`<${Button} kind="quiet" icon="down" class="saved-more" onClick=${more}>${t(`saved.more_${kind}`, { left })}<//>`}`;
  }

  const footer = html`<p class="field-help saved-reminder">${t("saved.reminder")}</p>
    <${Button} icon="file" onClick=${() => chooseFile(onClose)}>${t("saved.restore")}<//>
    <${Button} icon="download" onClick=${() => downloadBackup().catch(toastError)}>${t("saved.back_up")}<//>`;
  const long = shelves && shelves.encounters.total + shelves.fights.total > SHORT_LIST;

  return html`<${Dialog} title=${t("saved.title")} onClose=${onClose} footer=${footer} wide class="saved">
    ${
      (long || search) &&
      html`<input class="input" type="search" aria-label=${t("saved.search")} placeholder=${t("saved.search")} value=${search} onInput=${withText(setSearch)} />`
    }
    ${shelves?.unread && html`<p class="field-error" role="alert">${t("saved.unread")}</p>`}
    ${shelves && shelf("encounters", shelves.encounters)}
    ${shelves && shelf("fights", shelves.fights)}
    ${shelves && shelves.damaged.length > 0 && html`<${DamagedList} records=${shelves.damaged} />`}
  <//>`;
}
