/** A character's list between fights: how many of each spell it has prepared, and what is in its pack. */
import { Stepper, TextBox } from "../fight/inputs.js";
import { matcherFor } from "../fight/spell-search.js";
import { Button } from "../parts/button.js";
import { Chip } from "../parts/choices.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";

const MOST_OFFERED = 6;

/**
 * @param {{
 *   member: Py.MemberShown, known?: Py.KnownSpell[] | null, take: (change: import("./changes.js").CampaignChange) => void,
 * }} props
 */
export function Prepare({ member, known, take }) {
  const [counts, setCounts] = useState(/** @type {Record<string, number>} */ ({}));
  const [text, setText] = useState("");
  const own = member.supplies.filter(({ count }) => count !== null);
  const added = Object.keys(counts)
    .filter((name) => !own.some((each) => each.name === name))
    .map((name) => ({ name, title: name, count: 0, used_up: false }));
  const rows = [...own, ...added];
  const typed = text.trim();
  const matches = matcherFor(typed);
  const found = (known ?? []).filter(({ names }) => matches(names)).slice(0, MOST_OFFERED);
  const offered = typed ? [...new Set([...found.map(({ title }) => title), typed])] : [];

  /** @param {string} title */
  function withOneMore(title) {
    const row = rows.find((each) => each.title === title) ?? { name: title, count: 0 };
    return { ...counts, [row.name]: (counts[row.name] ?? row.count) + 1 };
  }

  /** @param {string} title */
  function add(title) {
    setCounts(withOneMore(title));
    setText("");
  }

  // What is still in the box means the one spell that it finds, or else itself.
  const meant = found.length === 1 ? found[0].title : typed;
  /** @param {KeyboardEvent} event */
  const enter = ({ key, isComposing }) => key === "Enter" && !isComposing && typed && add(meant);
  const save = () => take({ do: "prepare", counts: typed ? withOneMore(meant) : counts });

  /**
   * @param {string} label
   * @param {typeof rows} listed
   */
  const group = (label, listed) =>
    listed.length > 0 &&
    html`<p class="eyebrow">${label}</p>
      <div class="campaign-boxes">
        ${listed.map(
          ({
            name,
            title,
            count,
          }) => html`<${Stepper} key=${name} label=${title} signed=${false} value=${counts[name] ?? count}
            onChange=${(/** @type {number} */ to) => setCounts({ ...counts, [name]: Math.max(0, to) })} />`,
        )}
      </div>`;

  const daily = own.filter(({ used_up }) => !used_up);
  const pack = own.filter(({ used_up }) => used_up);
  return html`<${TextBox} label=${t("campaign.add_to_list")} type="search" value=${text} onChange=${setText} onKeyDown=${enter} />
    ${offered.length > 0 && html`<div class="row">${offered.map((title) => html`<${Chip} onClick=${() => add(title)}>+ <bdi>${title}</bdi><//>`)}</div>`}
    ${group(t("campaign.added"), added)} ${group(t("campaign.each_day"), daily)} ${group(t("campaign.in_the_pack"), pack)}
    <div class="row campaign-saving">
      <${Button} kind="primary" onClick=${save}>${t("campaign.save")}<//>
    </div>`;
}
