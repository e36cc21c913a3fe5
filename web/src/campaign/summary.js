/** The end of a fight: what it came to, and writing that into its campaign. */

import { TextBox } from "../fight/inputs.js";
import { useTable } from "../fight/table.js";
import { useAnswer } from "../odds/answers.js";
import { Button } from "../parts/button.js";
import { Check, Chip } from "../parts/choices.js";
import { ignoreSecondTap } from "../parts/second-tap.js";
import { messageOf } from "../parts/toasts.js";
import { withText } from "../setup/fields.js";
import { campaigns, campaignWith, wantCampaigns } from "../store/campaigns.js";
import { storageTrouble } from "../store/database.js";
import { readSetting, writeSetting } from "../store/settings.js";
import { isObject } from "../store/shapes.js";
import { readNote, writeNote } from "../store/tab-notes.js";
import { html, useEffect, useLayoutEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { claimOn } from "../workspace/party-lock.js";
import { present } from "../workspace/room-draft.js";
import { startRoom } from "../workspace/rooms.js";
import { showCampaign, workspace } from "../workspace/workspace.js";
import { finishFight, nameOfRoom, nextRoom } from "./actions.js";
import { travel } from "./changes.js";
import { useAttempt } from "./form.js";
import { Lines } from "./journal.js";
import { flipped } from "./member.js";
import { atRisk, LastBackup } from "./safekeeping.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */
/** @typedef {import("../workspace/fight-session.js").FightSession} FightSession */
/**
 * What the referee has changed on the last card. `Summary` in Python says what each key means.
 * @typedef {{points?: Record<string, string>, other?: string, treasure?: string, join?: number[], overruled?: Record<number, number[]>}} Choices
 */
/** @typedef {{shown: Py.SummaryShown, choices: Choices, choose: (change: Choices) => void, kept: boolean}} Parts */

/** @param {Parts} props */
function Foes({ shown, choices, choose }) {
  /**
   * @param {string} label
   * @param {unknown} value
   * @param {(text: string) => void} change
   */
  const points = (label, value, change) =>
    html`<input class="input" inputmode="numeric" autocomplete="off" aria-label=${t("campaign.points_for", { line: label })} value=${value} onInput=${withText(change)} />`;
  return html`<ul class="campaign-list campaign-awards" aria-label=${t("campaign.experience")}>
    ${shown.foes.map(
      ({ key, text, basis, points: worth }) => html`<li key=${key}>
        <span class="grow">${text} <small class="muted">${basis}</small></span>
        ${points(text, choices.points?.[key] ?? worth, (typed) => choose({ points: { ...choices.points, [key]: typed } }))}
      </li>`,
    )}
    <li>
      <span class="grow">${t("campaign.other")}</span>
      ${points(t("campaign.other"), choices.other ?? "", (other) => choose({ other }))}
    </li>
  </ul>`;
}

/** @param {Parts} props */
function Characters({ shown, choices, choose, kept }) {
  const { overruled = {}, join = [] } = choices;
  /**
   * @param {number} who
   * @param {Py.ConditionCarried} condition
   */
  const chip = (who, { id, text, kept: stays }) =>
    kept
      ? html`<${Chip} class="chip campaign-kept" pressed=${stays} onClick=${() => choose({ overruled: { ...overruled, [who]: flipped(overruled[who] ?? [], id) } })}>${text}<//>`
      : stays && html`<span class="badge warning">${text}</span>`;
  return html`<ul class="campaign-list campaign-losses" aria-label=${t("campaign.party")}>
      ${shown.party.map(
        ({ id, name, text, conditions, level }) => html`<li key=${id}>
          <span><b><bdi>${name}</bdi></b> ${text}</span>
          ${level && html`<span class="badge good">${level}</span>`}
          ${conditions.map((each) => chip(id, each))}
        </li>`,
      )}
    </ul>
    ${kept && shown.party.some((each) => each.conditions.length) && html`<p class="field-help">${t("campaign.conditions_help")}</p>`}
    ${shown.newcomers.map(
      ({ id, name }) =>
        html`<${Check} label=${t("campaign.joins", { name })} checked=${join.includes(id)} onChange=${() => choose({ join: flipped(join, id) })} />`,
    )}`;
}

/** @type {Choices} */
const NO_CHOICES = {};

/**
 * What is typed on the last card. It outlasts a reload, and the tab.
 * @param {string} fight
 * @returns {[Choices, (change: Choices) => void]}
 */
function useChoices(fight) {
  /** @param {{fight?: string, choices?: unknown} | null} kept */
  const own = (kept) => (kept?.fight === fight && isObject(kept.choices) ? kept.choices : NO_CHOICES);
  const [choices, setChoices] = useState(() => own(readNote("summary")));
  useLayoutEffect(() => {
    readSetting("summary").then((kept) => setChoices((now) => (now === NO_CHOICES ? own(kept) : now)));
  }, []);

  /** @param {Choices} change */
  function choose(change) {
    const kept = { fight, choices: { ...choices, ...change } };
    setChoices(kept.choices);
    writeNote("summary", kept);
    writeSetting("summary", kept);
  }

  return [choices, choose];
}

/** @param {{session: FightSession, record?: CampaignRecord}} props */
function Tally({ session, record }) {
  const { view, ask } = useTable();
  const fight = session.record.id;
  const [choices, choose] = useChoices(fight);
  const [last, setLast] = useState(/** @type {Py.SummaryShown | null} */ (null));
  const { busy, problem, attempt } = useAttempt();
  const { fighting, party } = record?.campaign ?? {};
  const { value, error } = useAnswer(
    () => ask("campaign.summary", { fighting, party, choices }),
    [view, choices],
  );
  useEffect(() => void (value && setLast(value)), [value]);
  const shown = value ?? last;

  const apply = () =>
    attempt(() => finishFight(record?.id, session, choices).then(() => ignoreSecondTap(".fight-card")));
  const slip = error && html`<p class="field-error" role="alert">${messageOf(error)}</p>`;
  const parts = { shown, choices, choose, kept: Boolean(record) };
  const details =
    shown &&
    html`<div class="campaign-tally"><div><${Characters} ...${parts} /></div><div><${Foes} ...${parts} /></div></div>`;
  if (!shown)
    return (
      slip &&
      html`${slip}<${Button} onClick=${() => choose({ points: {}, other: "" })}>${t("app.try_again")}<//>`
    );

  if (!record) {
    const { origin, room } = session.record;
    const mayKeep =
      origin === "own" &&
      campaigns.value &&
      !campaignWith(room?.campaign ?? null) &&
      view.sides.some((side) => side.players);
    return html`<details class="fold campaign-summary">
      <summary>${shown.experience}</summary>
      ${details} ${slip} ${problem}
      ${mayKeep && html`<${Button} disabled=${busy} onClick=${apply}>${t("campaign.keep_this_party")}<//>`}
    </details>`;
  }
  return html`<div class="campaign-summary stack">
    <div class="row">
      <p class="grow serif" role="status">${shown.experience}</p>
      <${Button} kind="primary" icon="check" disabled=${busy} onClick=${apply}>${t("campaign.apply")}<//>
    </div>
    ${slip || problem} ${details}
    <${TextBox} label=${t("campaign.treasure")} placeholder=${t("campaign.treasure_example")} value=${choices.treasure ?? shown.treasure} onChange=${(/** @type {string} */ treasure) => choose({ treasure })} />
    ${shown.in_notes && html`<${Button} kind="quiet" icon="add" class="campaign-mention" onClick=${() => choose({ treasure: shown.in_notes })}><span>${t("campaign.from_notes", { text: shown.in_notes })}</span><//>`}
  </div>`;
}

/** @param {{record: CampaignRecord, entry: Py.JournalEntry}} props */
function Applied({ record, entry }) {
  const { id, campaign } = record;
  const { busy, attempt } = useAttempt();
  const next = present(campaign).length > 0 ? nextRoom(campaign, entry.room) : undefined;
  return html`<div class="campaign-summary stack">
    <div class="row">
      <p class="grow serif" role="status">${t("campaign.applied")} ${next ? t("campaign.next_is", { name: nameOfRoom(next) }) : ""}</p>
      ${entry === campaign.journal.at(-1) && html`<${Button} kind="quiet" disabled=${busy} onClick=${() => attempt(() => travel(id, "undo", entry))}>${t("campaign.take_back")}<//>`}
      <${Button} kind=${next ? undefined : "primary"} onClick=${() => showCampaign(id)}>${t("campaign.to_party")}<//>
      ${next && html`<${Button} kind="primary" icon="next" disabled=${busy} onClick=${() => attempt(() => startRoom(record, next))}>${t("campaign.next_room")}<//>`}
    </div>
    <${Lines} entry=${entry} />
    ${atRisk.value && html`<${LastBackup} record=${record} />`}
  </div>`;
}

export function FightSummary() {
  const session = workspace.value.fight;
  useEffect(wantCampaigns, []);
  if (!session || !(campaigns.value || storageTrouble.value)) return null;
  if (!campaigns.value && session.record.room)
    return html`<p class="field-error">${t("campaign.unread")}</p>`;
  const { record, entry } = claimOn(session.record.id);
  if (record && entry) return html`<${Applied} record=${record} entry=${entry} />`;
  return html`<${Tally} key=${record?.id} session=${session} record=${record} />`;
}
