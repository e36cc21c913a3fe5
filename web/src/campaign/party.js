/** The party as it stands, and what it can do between fights. */

import { plainText } from "../encounter/field-text.js";
import { engine } from "../engine/client.js";
import { withMinus } from "../fight/table.js";
import { useAnswer } from "../odds/answers.js";
import { Button } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { Notice } from "../parts/notice.js";
import { messageOf, toastError } from "../parts/toasts.js";
import { classes, html, useState } from "../ui.js";
import { language, t } from "../words.js";
import { changeAndTell } from "./changes.js";
import { LevelDialog } from "./level.js";
import { MarchingOrderDialog } from "./marching-order.js";
import { MemberDialog } from "./member.js";
import { startEditing } from "./party-draft.js";
import { PartyEditor } from "./party-editor.js";
import { RestDialog, WaitDialog } from "./time.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

const MOST_LISTED = 8;

/**
 * What it has left, in a line. Of a long list, only what it has begun to use is named.
 * @param {Py.MemberShown} member
 */
function listOf({ supplies, powers }) {
  const counted = supplies.filter(({ size }) => size > 0);
  const free = powers.filter(({ uses_left }) => uses_left === null).map(({ title }) => title);
  /** @param {Py.SupplyShown} supply */
  const told = ({ title, left, size }) => `${title}\u00a0${left}/${size}`;
  const count = counted.length + free.length;
  if (count <= MOST_LISTED) return [...counted.map(told), ...free].join(" · ");
  const begun = counted.filter(({ left, size }) => left < size).slice(0, MOST_LISTED);
  const rest = t(begun.length > 0 ? "fight.power.more" : "campaign.none_used", {
    count: count - begun.length,
  });
  return [...begun.map(told), rest].join(" · ");
}

/** @param {{id: string, member: Py.MemberShown, locked: boolean, onOpen: () => void, onLevel: () => void}} props */
function Member({ id, member, locked, onOpen, onLevel }) {
  const { name, hp, max_hp, ac, experience, ailments, next_level: next } = member;
  const numbers = [
    member.henchman && t("campaign.henchman"),
    t("summary.ac", { value: withMinus(ac) }),
    t("campaign.xp", { points: experience.toLocaleString("en") }),
    next && !next.gained && next.text,
  ];
  /** @param {boolean} away */
  const setAway = (away) => changeAndTell(id, { do: "adjust", who: name, away }).catch(toastError);
  return html`<li class=${classes((member.away || member.dead) && "absent")}>
    <button type="button" class="campaign-member" disabled=${locked} onClick=${onOpen}>
      <b><bdi>${name}</bdi></b>
      <span class=${classes("campaign-hp", 2 * hp <= max_hp && "low")}>${withMinus(hp)}/${max_hp}</span>
      <small>${numbers.filter(Boolean).join(" · ")}</small>
      <small>
        ${ailments.map((/** @type {string} */ text) => html`<span class="badge warning">${text}</span> `)}
        ${!member.dead && listOf(member)}
      </small>
    </button>
    <div class="campaign-beside">
      ${next?.gained && html`<${Button} kind="primary" aria-label=${`${name}: ${next.text}`} disabled=${locked} onClick=${onLevel}>${next.text}<//>`}
      ${!member.dead && html`<${Check} label=${t("campaign.away")} aria-label=${t("campaign.is_away", { name })} disabled=${locked} checked=${member.away} onChange=${setAway} />`}
    </div>
  </li>`;
}

/** @param {{record: CampaignRecord, locked: boolean}} props */
export function Party({ record, locked }) {
  const { id, campaign } = record;
  const [opened, open] = useState(/** @type {string | null} */ (null));
  const { value: shown, error } = useAnswer(
    () => engine.call("campaign.party", { campaign }),
    [JSON.stringify([campaign.party, campaign.rules, campaign.options]), language.value],
  );
  const members = shown?.members;
  const member = members?.find((each) => each.id === opened);
  const levelling = members?.find((each) => `level ${each.id}` === opened);
  const close = () => open(null);
  const idle = locked || !members;

  if (record.editing || campaign.party.length === 0)
    return html`<${PartyEditor} record=${record} locked=${locked} />`;
  return html`<section class="campaign-section" aria-labelledby="campaign-party">
    <div class="campaign-section-head">
      <h3 id="campaign-party">${t("campaign.party")}</h3>
      <${Button} icon="rest" disabled=${idle} onClick=${() => open("rest")}>${t("campaign.rest")}<//>
      <${Button} disabled=${idle} onClick=${() => open("wait")}>${t("campaign.wait")}<//>
      <${Button} icon="edit" disabled=${locked} onClick=${() => startEditing(record).catch(toastError)}>${t("campaign.edit_party")}<//>
    </div>
    ${error && html`<${Notice} kind="error"><span class="lines">${messageOf(error)}</span><//>`}
    <ul class="campaign-list campaign-party" aria-labelledby="campaign-party" aria-busy=${!members && !error}>
      ${
        members
          ? members.map(
              (each) =>
                html`<${Member} key=${each.id} id=${id} member=${each} locked=${locked} onOpen=${() => open(each.id)} onLevel=${() => open(`level ${each.id}`)} />`,
            )
          : campaign.party.map(
              ({ entry }) =>
                html`<li><span class="campaign-member"><b>${plainText(entry.name)}</b></span></li>`,
            )
      }
    </ul>
    ${campaign.party.length > 1 && html`<${Button} kind="quiet" icon="up" class="setup-link" disabled=${idle} onClick=${() => open("order")}>${t("campaign.marching_order")}<//>`}
    ${member && html`<${MemberDialog} id=${id} member=${member} shown=${shown} onLevel=${() => open(`level ${member.id}`)} onClose=${close} />`}
    ${levelling && html`<${LevelDialog} record=${record} name=${levelling.name} onClose=${close} />`}
    ${opened === "order" && html`<${MarchingOrderDialog} record=${record} members=${members} onClose=${close} />`}
    ${opened === "rest" && html`<${RestDialog} id=${id} game=${shown?.game} onClose=${close} />`}
    ${opened === "wait" && html`<${WaitDialog} id=${id} game=${shown?.game} onClose=${close} />`}
  </section>`;
}
