/** What the players see, over the whole screen or in a window of its own. Python leaves the secrets out. */

import { html, sideColour, useMemo } from "../ui.js";
import { t } from "../words.js";
import { Log } from "./log.js";
import { Ribbon } from "./ribbon.js";
import { TileFace, tally, tileClass } from "./roster.js";
import { Strip } from "./strip.js";

/**
 * Only the players' own characters have hit points here.
 * @param {Py.SeenTile} fighter
 */
const isFallenFoe = ({ standing, hp, states }) => !standing && hp === undefined && states.length === 1;

/** @param {{seen: Py.PlayersView}} props */
export function Board({ seen }) {
  const log = useMemo(() => {
    const lines = seen.lines.map((line, n) => ({ ...line, n }));
    return { count: lines.length, within: lines.slice.bind(lines) };
  }, [seen]);
  return html`<div class="fight-players">
    <div class="fight-players-head">
      <${Ribbon} phases=${seen.ribbon} />
      ${seen.strip && html`<${Strip} strip=${seen.strip} />`}
    </div>
    <section class="fight-roster" aria-label=${t("fight.roster")} tabindex="0">
      ${seen.sides.map(
        (side) => html`<div key=${side.id} class="fight-side" style=${sideColour(side.id)}>
          <div class="fight-side-head"><h3>${side.name}</h3></div>
          <div class="fight-tiles">
            ${side.fighters
              .filter((fighter) => !isFallenFoe(fighter))
              .map(
                (fighter) => html`<div class=${tileClass(fighter)}><${TileFace} fighter=${fighter} /></div>`,
              )}
            ${side.fighters.some(isFallenFoe) && html`<p class="fight-gone">${tally(side.fighters.filter(isFallenFoe))}</p>`}
          </div>
        </div>`,
      )}
    </section>
    <${Log} log=${log} />
  </div>`;
}

/** @param {Py.PlayersView | null} [seen] */
export const titleOf = (seen) => (seen?.round ? t("fight.round", { round: seen.round }) : t("fight.players"));
