/** Choosing among combatants in little room: those alike share their name, and show only their numbers. */
import { classes, html, sideColour } from "../ui.js";
import { t } from "../words.js";

/** @typedef {Py.Chip & Partial<Py.FoeChip>} Offered */

/** @param {Offered[]} fighters */
function alike(fighters) {
  /** @type {{stem: string, fighters: Offered[]}[]} */
  const groups = [];
  for (const fighter of fighters) {
    const [, stem = ""] = /^(.+) \d+$/.exec(fighter.name) ?? [];
    const last = groups.at(-1);
    if (stem && last?.stem === stem) last.fighters.push(fighter);
    else groups.push({ stem, fighters: [fighter] });
  }
  return groups;
}

/**
 * @param {{label: string, fighters: Offered[], onPick: (id: number) => void, chosen?: number[], quiet?: boolean,
 *   children?: import("../ui.js").Children}} props
 */
export function FighterChips({ label, fighters, onPick, chosen, quiet, children }) {
  /**
   * @param {Offered} fighter
   * @param {string} face
   */
  const chip = (fighter, face) =>
    html`<button
      key=${fighter.id}
      type="button"
      class=${classes("chip fight-chip", fighter.obstacle && "barred")}
      style=${sideColour(fighter.side)}
      aria-label=${fighter.name}
      title=${fighter.obstacle ? t("fight.out_of_reach") : undefined}
      aria-pressed=${chosen?.includes(fighter.id)}
      onClick=${() => onPick(fighter.id)}
    ><span>${face}</span></button>`;

  return html`<div class="fight-chips" role="group" aria-label=${label}>
    ${!quiet && html`<span class="fight-label" aria-hidden="true">${label}</span>`}
    ${alike(fighters).flatMap(({ stem, fighters: [first, ...rest] }) => [
      chip(first, first.name),
      ...rest.map((fighter) => chip(fighter, fighter.name.slice(stem.length + 1))),
    ])}
    ${children}
  </div>`;
}
