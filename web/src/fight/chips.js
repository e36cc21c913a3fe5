/** Choosing among combatants in little room: those alike share their name. */
import { classes, html, sideColour } from "../ui.js";
import { t } from "../words.js";

/** @typedef {Py.Chip & Partial<Py.FoeChip>} Offered */

/**
 * "Orc" for "Orc 3", and nothing for a name with no number.
 * @param {string} name
 */
function stemOf(name) {
  return /(^|. )\d+$/.test(name) ? name.replace(/ ?\d+$/, "") : undefined;
}

/**
 * For each kind, the least that tells it from the others: "archer" for "Orc archer" beside "Orc".
 * @param {string[]} stems
 */
function shortNames(stems) {
  const words = (/** @type {string} */ stem) => stem.toLowerCase().split(" ");
  /** @param {string} stem */
  function shortest(stem) {
    const taken = stems.filter((other) => other !== stem).flatMap(words);
    const own = stem.split(" ").filter((word) => /\p{L}/u.test(word) && !taken.includes(word.toLowerCase()));
    return own.at(-1) ?? stem;
  }
  return new Map(stems.map((stem) => [stem, shortest(stem)]));
}

/**
 * What each chip shows. The first of a run has its whole name, and the rest their numbers.
 * Where more than one kind is numbered, a number alone would be ambiguous, so it has its kind above it.
 * @param {string[]} names
 */
function faces(names) {
  const stems = names.map(stemOf);
  const kinds = shortNames([...new Set(stems)].filter((stem) => stem !== undefined));
  return names.map((name, place) => {
    const stem = stems[place];
    if (!stem || stem !== stems[place - 1]) return name;
    const number = name.slice(stem.length + 1);
    return kinds.size > 1 ? html`<small>${kinds.get(stem)}</small> ${number}` : number;
  });
}

/**
 * @param {{label: string, fighters: Offered[], onPick: (id: number) => void, chosen?: number[], quiet?: boolean,
 *   children?: import("../ui.js").Children}} props
 */
export function FighterChips({ label, fighters, onPick, chosen, quiet, children }) {
  const shown = faces(fighters.map(({ name }) => name));
  /** @type {(fighter: Offered, place: number) => unknown} */
  const chip = (fighter, place) =>
    html`<button
      key=${fighter.id}
      type="button"
      class=${classes("chip fight-chip", fighter.obstacle && "barred")}
      style=${sideColour(fighter.side)}
      aria-label=${fighter.name}
      title=${fighter.obstacle ? t("fight.out_of_reach") : undefined}
      aria-pressed=${chosen?.includes(fighter.id)}
      onClick=${() => onPick(fighter.id)}
    ><span>${shown[place]}</span></button>`;

  return html`<div class="fight-chips" role="group" aria-label=${label}>
    ${!quiet && html`<span class="fight-label" aria-hidden="true">${label}</span>`}
    ${fighters.map(chip)}
    ${children}
  </div>`;
}
