/** One character between fights: healing and harm, its powers, and setting what it carries. */
import { engine } from "../engine/client.js";
import { GivesUp, supplyOf } from "../fight/abilities.js";
import { TextBox } from "../fight/inputs.js";
import { Amount } from "../fight/pads.js";
import { SpellSearch } from "../fight/spell-search.js";
import { withMinus } from "../fight/table.js";
import { useAnswer } from "../odds/answers.js";
import { Button } from "../parts/button.js";
import { Chip, Segmented } from "../parts/choices.js";
import { Dialog } from "../parts/dialog.js";
import { campaignWith } from "../store/campaigns.js";
import { html, useId, useState } from "../ui.js";
import { t } from "../words.js";
import { changeAndTell } from "./changes.js";
import { useAttempt } from "./form.js";
import { Prepare } from "./prepare.js";

/** @typedef {{member: Py.MemberShown, shown: Py.PartyShown, take: (change: import("./changes.js").CampaignChange) => void}} Props */

/**
 * @template T
 * @param {T[]} list
 * @param {T} item
 */
export function flipped(list, item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}

/** @param {Props & {known?: Py.KnownSpell[] | null}} props */
function Cast({ known, member, shown, take }) {
  const [givesUp, setGivesUp] = useState(/** @type {string | undefined} */ (undefined));
  const [power, setPower] = useState(/** @type {Py.PowerOption | null} */ (null));
  const [targets, setTargets] = useState(/** @type {string[]} */ ([]));
  const members = shown.members;

  /** @param {Py.PowerOption} chosen */
  function choose(chosen) {
    const picked = members.filter((each, place) => chosen.picked.includes(place) && !each.away);
    setTargets(picked.map(({ name }) => name));
    setPower(chosen);
    setGivesUp(undefined);
  }

  if (!power)
    return html`<${SpellSearch} powers=${member.powers} known=${known} supply=${supplyOf} onPick=${choose} />`;

  /** @param {number} [total] */
  const cast = (total) => take({ do: "cast", power: power.name, targets, total, gives_up: givesUp });
  /** @param {string} name */
  const pick = (name) =>
    setTargets(power.most === 1 && !targets.includes(name) ? [name] : flipped(targets, name));
  const among = members.filter((_, place) => power.among.includes(place));
  const rolled = power.has_dice && targets.length > 0;
  return html`<p><b><bdi>${power.title}</bdi></b> ${supplyOf(power)} <span class="muted small">${power.does}</span></p>
    ${power.uses_left === 0 && html`<p class="field-help">${t("campaign.none_left")}</p>`}
    <${GivesUp} power=${power} chosen=${givesUp} onChange=${setGivesUp} />
    ${
      among.length > 0 &&
      !power.by_name &&
      html`<div class="row" role="group" aria-label=${t("campaign.targets")}>
        ${among.map(({ name, hp, max_hp }) => html`<${Chip} pressed=${targets.includes(name)} onClick=${() => pick(name)}><bdi>${name}</bdi> ${withMinus(hp)}/${max_hp}<//>`)}
      </div>`
    }
    ${rolled && html`<p class="field-help">${t("campaign.total_help")}</p><${Amount} label=${t("campaign.total")} onPick=${cast} />`}
    <div class="row">
      <${Button} onClick=${() => setPower(null)}>${t("campaign.another_power")}<//>
      <${Button} kind=${rolled || !targets.length ? undefined : "primary"} onClick=${() => cast()}>
        ${t(rolled ? "campaign.roll_for_me" : targets.length ? "campaign.use" : "campaign.spend")}
      <//>
    </div>`;
}

/** @param {Props & {onLevel: () => void}} props */
function Adjust({ member, shown, take, onLevel }) {
  const [typed, setTyped] = useState(/** @type {Record<string, any>} */ ({}));
  const [ending, setEnding] = useState(/** @type {number[]} */ ([]));
  const names = useId();
  const limited = member.supplies.filter(({ size }) => size > 0);

  /**
   * Only what has been typed in is sent.
   * @param {string} label
   * @param {string} key
   * @param {unknown} now
   * @param {string} [group]
   */
  function box(label, key, now, group) {
    const value = (group ? typed[group]?.[key] : typed[key]) ?? String(now ?? "");
    /** @param {string} text */
    const change = (text) =>
      setTyped({ ...typed, ...(group ? { [group]: { ...typed[group], [key]: text } } : { [key]: text }) });
    const kind =
      key === "condition" && !group ? { list: names } : { inputmode: key === "hp" ? "text" : "numeric" };
    return html`<${TextBox} label=${label} value=${value} onChange=${change} ...${kind} />`;
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const used = Object.entries(typed.used ?? {}).map(([name, times]) => [name, times || 0]);
    const losses = typed.losses && { ...member.losses, ...typed.losses };
    take({ ...typed, do: "adjust", end: ending, losses, used: Object.fromEntries(used) });
  }

  return html`<form class="stack" onSubmit=${submit}>
    <div class="campaign-boxes">
      ${box(t("campaign.hp_now", { most: member.max_hp }), "hp", member.hp)}
      ${box(t("campaign.experience"), "experience", member.experience)}
    </div>
    ${
      member.conditions.length > 0 &&
      html`<div class="row" role="group" aria-label=${t("campaign.conditions")}>
        ${member.conditions.map(
          ({ id, text, does }) =>
            html`<${Chip} class="chip campaign-kept" title=${does} pressed=${!ending.includes(id)} onClick=${() => setEnding(flipped(ending, id))}>${text}<//>`,
        )}
        <span class="field-help">${t("campaign.tap_to_end")}</span>
      </div>`
    }
    <div class="campaign-boxes">
      ${box(t("campaign.new_condition"), "condition", "")} ${box(t("campaign.rounds"), "rounds", "")}
    </div>
    <datalist id=${names}>${shown.conditions.map((/** @type {string} */ name) => html`<option value=${name} />`)}</datalist>
    <details class="fold" open=${Object.keys(member.losses).length > 0}>
      <summary>${t("campaign.losses")}</summary>
      <div class="campaign-boxes">
        ${shown.losses.map(({ key, title }) => box(title, key, member.losses[key], "losses"))}
      </div>
    </details>
    ${
      limited.length > 0 &&
      html`<details class="fold">
        <summary>${t("campaign.uses_spent")}</summary>
        <div class="campaign-boxes">
          ${limited.map(({ name, title, size, left }) => box(t("campaign.spent_of", { title, uses: size }), name, size - left, "used"))}
        </div>
      </details>`
    }
    <div class="row campaign-saving">
      ${member.has_a_level && !member.dead && html`<${Button} kind="quiet" onClick=${onLevel}>${t("campaign.level.gain")}<//>`}
      <${Button} kind="primary" type="submit">${t("campaign.save")}<//>
    </div>
  </form>`;
}

/** @param {{id: string, member: Py.MemberShown, shown: Py.PartyShown, onLevel: () => void, onClose: () => void}} props */
export function MemberDialog({ id, member, shown, onLevel, onClose }) {
  const tabs = member.dead ? ["adjust"] : ["heal", "harm", "cast", "prepare", "adjust"];
  const [tab, setTab] = useState(tabs[0]);
  const searches = tab === "cast" || tab === "prepare";
  const { value: known } = useAnswer(
    async () =>
      searches
        ? engine.call("campaign.spells", { campaign: campaignWith(id)?.campaign, who: member.name })
        : null,
    [id, member.name, searches],
  );
  const { problem, attempt } = useAttempt();
  /** @param {import("./changes.js").CampaignChange} change */
  const take = (change) => attempt(() => changeAndTell(id, { ...change, who: member.name }).then(onClose));
  const props = { member, shown, take };
  const options = tabs.map((value) => ({ value, label: t(`campaign.tab.${value}`) }));
  return html`<${Dialog} title=${`${member.name} · ${withMinus(member.hp)}/${member.max_hp}`} onClose=${onClose} class="campaign-dialog">
    <div class="stack">
      ${member.dead ? html`<div class="row"><${Button} onClick=${() => take({ do: "adjust", hp: Math.max(1, member.hp) })}>${t("campaign.raise")}<//></div>` : html`<${Segmented} label=${t("campaign.what_happens")} options=${options} value=${tab} onChange=${setTab} />`}
      ${problem}
      ${["heal", "harm"].includes(tab) && html`<${Amount} label=${t(`campaign.tab.${tab}`)} onPick=${(/** @type {number} */ amount) => take({ do: tab, amount })} />`}
      ${tab === "cast" && html`<${Cast} known=${known} ...${props} />`}
      ${tab === "prepare" && html`<${Prepare} known=${known} member=${member} take=${take} />`}
      ${tab === "adjust" && html`<${Adjust} onLevel=${onLevel} ...${props} />`}
    </div>
  <//>`;
}
