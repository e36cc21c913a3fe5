/** The prepared encounters, in order. */

import { plainText } from "../encounter/field-text.js";
import { Button } from "../parts/button.js";
import { MenuButton } from "../parts/menu-button.js";
import { toastError } from "../parts/toasts.js";
import { KeyDialog } from "../paste/key.js";
import { printSheet } from "../sheet/print.js";
import { classes, html, useMemo, useState } from "../ui.js";
import { t } from "../words.js";
import { changeRoom, present, withParty } from "../workspace/room-draft.js";
import { newRoom, openRoom, startRoom } from "../workspace/rooms.js";
import { addRooms, foesOf, hasRoom, moveRoom, nameOfRoom, nextRoom, removeRoom } from "./actions.js";
import { changeAndTell } from "./changes.js";
import { useAttempt } from "./form.js";
import { startEditing } from "./party-draft.js";
import { PartyCaveat, RoomVerdict, useVerdicts } from "./verdicts.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

/**
 * @param {CampaignRecord} record
 * @param {Py.Room} room
 */
function actionsFor(record, room) {
  const { id, campaign } = record;
  const place = campaign.rooms.indexOf(room);
  const actions = [
    {
      icon: "check",
      label: t(room.done ? "campaign.mark_not_done" : "campaign.mark_done"),
      run: () => changeRoom(id, room.id, { done: !room.done }),
    },
    {
      icon: "copy",
      label: t("setup.duplicate"),
      run: () => addRooms(id, [room.encounter], { at: place + 1 }),
    },
    {
      icon: "print",
      label: t("sheet.print"),
      run: () => printSheet({ encounter: withParty(campaign, room), seed: room.seed }),
    },
    { icon: "up", label: t("setup.move_up"), run: () => moveRoom(id, room, -1), disabled: place === 0 },
    {
      icon: "down",
      label: t("setup.move_down"),
      run: () => moveRoom(id, room, 1),
      disabled: room === campaign.rooms.at(-1),
    },
    { icon: "remove", label: t("saved.delete"), run: () => removeRoom(record, room), danger: true },
  ];
  return actions.map((action) => ({ ...action, run: () => action.run().catch(toastError) }));
}

/** @param {{record: CampaignRecord, room: Py.Room, verdict?: import("./verdicts.js").Verdict | null, asked: boolean, onStart: (() => void) | null, next: boolean}} props */
function Room({ record, room, verdict, asked, onStart, next }) {
  const name = nameOfRoom(room);
  const foes = foesOf(room);
  const treasure = plainText(room.encounter.treasure).trim();
  const take = () => changeAndTell(record.id, { do: "note", room: room.id }).catch(toastError);
  return html`<li class=${classes(room.done && "absent")}>
    <button type="button" class="campaign-room" onClick=${() => openRoom(record, room)}>
      <b><bdi>${name}</bdi> ${room.done && html`<span class="badge good">${t("campaign.done")}</span>`}</b>
      <small>${foes || (treasure ? `${t("campaign.treasure")}: ${treasure}` : t("campaign.no_foes"))}</small>
    </button>
    ${
      foes &&
      !room.done &&
      html`<${Button} kind=${next ? "primary" : undefined} aria-label=${t("campaign.start_room", { name })} disabled=${!onStart} onClick=${onStart}>${t("saved.start")}<//>`
    }
    ${!foes && treasure && !room.done && html`<${Button} aria-label=${t("campaign.take_treasure_of", { name })} disabled=${!onStart} onClick=${take}>${t("campaign.take_treasure")}<//>`}
    <${MenuButton} label=${t("setup.actions_for", { name })} title=${name} actions=${() => actionsFor(record, room)} />
    ${asked && html`<${RoomVerdict} verdict=${verdict} />`}
  </li>`;
}

/** @param {{record: CampaignRecord, locked: boolean}} props */
export function Rooms({ record, locked }) {
  const { id, campaign } = record;
  const rooms = campaign.rooms;
  const { problem, attempt } = useAttempt();
  const [pasting, setPasting] = useState(false);
  const ready = !locked && present(campaign).length > 0;
  const questions = useMemo(
    () =>
      rooms.map((room) =>
        ready && !room.done && foesOf(room)
          ? { encounter: withParty(campaign, room), seed: room.seed }
          : null,
      ),
    [campaign, ready],
  );
  const verdicts = useVerdicts(questions);
  const next = nextRoom(campaign);

  return html`<section class="campaign-section" aria-labelledby="campaign-rooms">
    <div class="campaign-section-head">
      <h3 id="campaign-rooms">${t("campaign.rooms")}</h3>
      <${Button} icon="add" onClick=${() => attempt(() => newRoom(id))}>${t("campaign.add_room")}<//>
      <${Button} icon="copy" onClick=${() => setPasting(true)}>${t("campaign.paste_key")}<//>
    </div>
    ${problem}
    ${
      pasting &&
      html`<${KeyDialog} rules=${campaign.rules} has=${(/** @type {Py.WrittenEncounter} */ room) => hasRoom(campaign.rooms, room)} onAdd=${(
        /** @type {Py.WrittenEncounter[]} */ keyed,
      ) =>
        addRooms(
          id,
          keyed.map((room) => ({ ...room, rules: campaign.rules })),
        )} onClose=${() => setPasting(false)} />`
    }
    ${rooms.length === 0 && html`<p class="empty">${t("campaign.no_rooms")}</p>`}
    ${rooms.length > 0 && present(campaign).length === 0 && html`<p class="empty">${t("campaign.nobody")}</p>`}
    <${PartyCaveat} verdicts=${verdicts} onEdit=${() => attempt(() => startEditing(record))} />
    <ol class="campaign-list" aria-labelledby="campaign-rooms" hidden=${rooms.length === 0}>
      ${rooms.map(
        (room, place) => html`<${Room}
          key=${room.id}
          record=${record}
          room=${room}
          asked=${questions[place] !== null}
          verdict=${verdicts[place]}
          next=${room === next}
          onStart=${ready ? () => attempt(() => startRoom(record, room)) : null}
        />`,
      )}
    </ol>
  </section>`;
}
