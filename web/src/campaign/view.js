/** The Campaign view: the party, the rooms and the journal. */

import { plainText } from "../encounter/field-text.js";
import { rulesOf } from "../encounter/form-data.js";
import { downloadCampaign } from "../files/campaign.js";
import { chooseFile } from "../files/files.js";
import { Button } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { MenuButton } from "../parts/menu-button.js";
import { Notice } from "../parts/notice.js";
import { toastDeletion, toastError } from "../parts/toasts.js";
import {
  campaigns,
  campaignWith,
  changeCampaign,
  loadCampaigns,
  nameOfCampaign,
  wantCampaigns,
} from "../store/campaigns.js";
import { storageTrouble } from "../store/database.js";
import { lastChange } from "../store/records.js";
import { html, useEffect, useState } from "../ui.js";
import { t, when } from "../words.js";
import { discardResult, fightUnderWay } from "../workspace/party-lock.js";
import { chooseCampaign, showCampaign, workspace } from "../workspace/workspace.js";
import { backToFight, downloadJournal, removeCampaign } from "./actions.js";
import { inOurLanguage } from "./changes.js";
import { Journal } from "./journal.js";
import { Party } from "./party.js";
import { Rooms } from "./rooms.js";
import { LastBackup, StorageWarning } from "./safekeeping.js";
import { SettingsDialog } from "./settings.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

/** @param {{onNew: () => void}} props */
function Beginning({ onNew }) {
  return html`<div class="page campaign-beginning stack">
    <h2>${t("campaign.keep_party")}</h2>
    <p class="serif">${t("campaign.about")}</p>
    <div class="row">
      <${Button} kind="primary" icon="add" onClick=${onNew}>${t("campaign.new")}<//>
      <${Button} icon="file" onClick=${() => chooseFile()}>${t("app.open_file")}<//>
    </div>
  </div>`;
}

/** @param {{record: CampaignRecord, onNew: () => void, onSettings: () => void}} props */
function Heading({ record, onNew, onSettings }) {
  const { id, campaign } = record;
  const name = nameOfCampaign(record);
  const others = (campaigns.value ?? []).filter((each) => each.id !== id);
  const actions = () => [
    ...others.map((other) => ({
      icon: "library",
      label: nameOfCampaign(other),
      detail: [
        t("campaign.rooms_count", { count: other.campaign.rooms.length }),
        ...other.campaign.journal.slice(-1).map(({ title }) => inOurLanguage(title)),
        when(other.updated),
      ].join(" · "),
      run: () => showCampaign(other.id),
    })),
    { icon: "add", label: t("campaign.new"), run: onNew },
    {
      icon: "download",
      label: t("campaign.save_file"),
      run: () => downloadCampaign(record).catch(toastError),
    },
    {
      icon: "download",
      label: t("campaign.save_journal"),
      run: () => downloadJournal(record).catch(toastError),
    },
    {
      icon: "remove",
      label: t("campaign.delete"),
      run: () => removeCampaign(record).catch(toastError),
      danger: true,
    },
  ];
  /** @param {boolean} app_dice */
  const setDice = (app_dice) =>
    changeCampaign(id, (now) => ({ campaign: { ...now.campaign, app_dice } })).catch(toastError);
  return html`<header class="campaign-heading">
    <div class="row">
      <h2 class="grow"><bdi>${name}</bdi></h2>
      <${MenuButton} label=${t("campaign.menu")} actions=${actions} />
    </div>
    <div class="row">
      <${Button} kind="quiet" icon="edit" onClick=${onSettings}>${t(`preset.${rulesOf(campaign).preset}`)}<//>
      <${Check} label=${t("campaign.app_dice")} checked=${campaign.app_dice} onChange=${setDice} />
      <${LastBackup} record=${record} />
    </div>
  </header>`;
}

/** @param {{record: CampaignRecord, fight: import("../store/shapes.js").FightRecord}} props */
function InAFight({ record, fight }) {
  const name = fight.name || plainText(fight.save.encounter.name) || t("fight.untitled");

  async function giveUp() {
    toastDeletion(t("campaign.given_up", { name }), await discardResult(record));
  }

  const actions = html`<${Button} kind="primary" onClick=${() => backToFight(record).catch(toastError)}>${t("campaign.back_to_fight")}<//>
    <${Button} onClick=${() => giveUp().catch(toastError)}>${t("campaign.give_up")}<//>`;
  return html`<${Notice} actions=${actions}>${t(fight.over ? "campaign.to_apply" : "campaign.in_a_fight", { name })}<//>`;
}

/** @param {{record: CampaignRecord, onNew: () => void}} props */
function Campaign({ record, onNew }) {
  const [settings, setSettings] = useState(false);
  const [fight, setFight] = useState(/** @type {import("../store/shapes.js").FightRecord | null} */ (null));
  const fighting = record.campaign.fighting?.fight;
  const change = lastChange.value.id === fighting && lastChange.value;
  // While the fight cannot be read, any change that it might lock is refused.
  useEffect(
    () => void fightUnderWay(record.campaign).then(setFight, () => {}),
    [fighting, change, storageTrouble.value],
  );
  const locked = fight !== null && fight.id === fighting;
  return html`<div class="page campaign">
    <${Heading} record=${record} onNew=${onNew} onSettings=${() => setSettings(true)} />
    <${StorageWarning} />
    ${locked && html`<${InAFight} record=${record} fight=${fight} />`}
    <${Party} record=${record} locked=${locked} />
    <${Rooms} record=${record} locked=${locked} />
    <${Journal} record=${record} locked=${locked} />
    ${settings && html`<${SettingsDialog} record=${record} onClose=${() => setSettings(false)} />`}
  </div>`;
}

export function CampaignView() {
  const [making, setMaking] = useState(false);
  const chosen = workspace.value.campaign;
  const record = campaignWith(chosen) ?? campaigns.value?.[0];
  useEffect(wantCampaigns, []);
  useEffect(() => {
    // One that has just been added may still be on its way into the list.
    if (campaigns.value && !campaignWith(chosen))
      loadCampaigns().then(
        (all) => campaignWith(workspace.value.campaign) ?? chooseCampaign(all[0]?.id ?? null),
      );
  }, [chosen, record?.id]);
  if (!campaigns.value)
    return storageTrouble.value && html`<p class="page empty">${t("campaign.unread")}</p>`;
  const onNew = () => setMaking(true);
  return html`${record ? html`<${Campaign} key=${record.id} record=${record} onNew=${onNew} />` : html`<${Beginning} onNew=${onNew} />`}
    ${making && html`<${SettingsDialog} onClose=${() => setMaking(false)} />`}`;
}
