/** Where the fight on screen and its campaign have parted ways. */
import { useAnswer } from "../odds/answers.js";
import { Button } from "../parts/button.js";
import { Notice } from "../parts/notice.js";
import { toastError } from "../parts/toasts.js";
import { campaignWith, nameOfCampaign, wantCampaigns } from "../store/campaigns.js";
import { same, sameButForName } from "../store/shapes.js";
import { html, useEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { claimOn, enterFight, handOver } from "../workspace/party-lock.js";
import { present, roomIn, withParty } from "../workspace/room-draft.js";
import { startRoom } from "../workspace/rooms.js";
import { showCampaign } from "../workspace/workspace.js";
import { travel } from "./changes.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */
/** @typedef {{session: import("../workspace/fight-session.js").FightSession, record: CampaignRecord}} Props */

/** @param {Props & {entry: Py.JournalEntry}} props */
function ChangedSinceApplied({ session, record, entry }) {
  const { view } = session.shown.value;
  const { value, stale } = useAnswer(() => session.ask("campaign.ending"), [view, entry]);
  if (stale || value === undefined || value === (entry.ending ?? value)) return null;
  const isLast = entry === record.campaign.journal.at(-1) && !record.campaign.fighting;
  const actions = isLast
    ? html`<${Button} onClick=${() => travel(record.id, "undo", entry)}>${t("campaign.take_back_earlier")}<//>`
    : html`<${Button} onClick=${() => showCampaign(record.id)}>${t("campaign.back_to_campaign")}<//>`;
  return html`<${Notice} actions=${actions}>${t("campaign.changed_since")}<//>`;
}

/** @param {Props} props */
function RoomEdited({ session, record }) {
  const [dismissed, dismiss] = useState(/** @type {Py.Room | undefined} */ (undefined));
  const { id, save, over } = session.record;
  const room = roomIn(record.campaign, session.record.room?.id);
  if (!room || over || same(room, dismissed)) return null;
  if (sameButForName(withParty(record.campaign, room), save.encounter)) return null;
  const afresh = () =>
    handOver(record.id, id, null)
      .then((now) => startRoom(now, room))
      .catch(toastError);
  const actions = html`<${Button} onClick=${afresh}>${t("app.start_changed")}<//>`;
  return html`<${Notice} actions=${actions} onDismiss=${() => dismiss(room)}>${t("campaign.room_edited")}<//>`;
}

/**
 * It can still be made to count if its room is yet to be fought, by the party as that fight found it.
 * @param {Props} props
 */
function NotCounted({ session, record }) {
  const { id, save, room: place } = session.record;
  const room = roomIn(record.campaign, place?.id);
  const party = present(record.campaign).map(({ entry }) => entry);
  const actions =
    place && room && !room.done && same(party, save.encounter.sides[0].combatants)
      ? html`<${Button} onClick=${() => enterFight(place, id, save.encounter).catch(toastError)}>${t("campaign.count_it")}<//>`
      : html`<${Button} onClick=${() => showCampaign(record.id)}>${t("campaign.back_to_campaign")}<//>`;
  return html`<${Notice} actions=${actions}>${t("campaign.not_counted", { name: nameOfCampaign(record) })}<//>`;
}

/** @param {{session: Props["session"]}} props */
export function CampaignNotice({ session }) {
  void session.shown.value; // Each tap may change what is read from the session below.
  useEffect(wantCampaigns, []);
  const { record, entry } = claimOn(session.record.id);
  if (record && entry)
    return html`<${ChangedSinceApplied} session=${session} record=${record} entry=${entry} />`;
  if (record) return html`<${RoomEdited} session=${session} record=${record} />`;
  const own = campaignWith(session.record.room?.campaign ?? null);
  return own && html`<${NotCounted} session=${session} record=${own} />`;
}
