/** A caster's own powers, and a search of every known spell. */
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { TextBox } from "./inputs.js";

/** @param {string} text */
const plain = (text) => text.normalize("NFKC").toLowerCase();

/**
 * A test of whether any of a spell's names has all the words that were typed.
 * @param {string} text
 */
export function matcherFor(text) {
  const words = plain(text).split(/\s+/).filter(Boolean);
  return (/** @type {string[]} */ names) =>
    names.some((name) => words.every((word) => plain(name).includes(word)));
}

/** @typedef {(power: Py.PowerOption) => import("../ui.js").Children} Beside A further button at the end of a row. */

/** @param {{label: string, powers: Py.PowerOption[], aside: (power: Py.PowerOption) => string, beside?: Beside, onPick: (power: Py.PowerOption) => void}} props */
function List({ label, powers, aside, beside, onPick }) {
  return html`<div class="fight-spells" role="group" aria-label=${label}>
    ${powers.map(
      (power) => html`<div key=${power.name}>
        <button type="button" class="button" onClick=${() => onPick(power)}>
          <span><bdi>${power.title}</bdi> <small>${aside(power)}</small></span>${" "}
          <small>${power.does}</small>
        </button>
        ${beside?.(power)}
      </div>`,
    )}
  </div>`;
}

/** @param {Py.KnownSpell} spell */
function levelOf({ level, borrowed }) {
  if (borrowed) return t("fight.power.borrowed");
  return level === null ? "" : t("fight.power.level", { level });
}

/**
 * The children show while nothing is being searched for.
 * @param {{powers: Py.PowerOption[], known?: Py.KnownSpell[] | null, supply: (power: Py.PowerOption) => string, beside?: Beside, onPick: (power: Py.PowerOption) => void, children?: import("../ui.js").Children}} props
 */
export function SpellSearch({ powers, known, supply, beside, onPick, children }) {
  const [text, setText] = useState("");
  const searching = text.trim() !== "";
  const matches = matcherFor(text);
  const own = powers.filter(({ name, title }) => matches([name, title]));
  const found = (known ?? []).filter(
    ({ name, names, borrowed }) =>
      (searching || !borrowed) && matches(names) && !own.some((each) => each.name === name),
  );
  const spells = html`<${List} label=${t("fight.power.known")} powers=${found} aside=${levelOf} onPick=${onPick} />`;
  return html`<${TextBox} label=${t("fight.power.find")} type="search" value=${text} onChange=${setText} />
    ${own.length > 0 && html`<${List} label=${t("fight.tab.powers")} powers=${own} aside=${supply} beside=${beside} onPick=${onPick} />`}
    ${searching && spells}
    ${searching && known && own.length + found.length === 0 && html`<p class="muted" role="status">${t("fight.power.none_found")}</p>`}
    ${!searching && html`<details class="fold"><summary>${t("fight.power.known")}</summary>${spells}</details>${children}`}`;
}
