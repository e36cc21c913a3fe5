/** A power's casting time in Pathfinder, which has no segments. It is stored in segments all the same. */

import { html } from "../ui.js";
import { t } from "../words.js";

const SEGMENTS_A_ROUND = 10;
const USUAL_ROUNDS = [1, 2, 3, 5, 10];

/** @param {{segments: unknown}} props the rest go to the select */
export function CastingTime({ segments, ...props }) {
  const stored = Number(segments) || 1;
  const own = stored < SEGMENTS_A_ROUND ? 0 : Math.ceil(stored / SEGMENTS_A_ROUND);
  const rounds = [...new Set([0, ...USUAL_ROUNDS, own])].sort((a, b) => a - b);
  const inSegments = (/** @type {number} */ count) => count * SEGMENTS_A_ROUND || 1;
  return html`<select ...${props} value=${inSegments(own)}>
    ${rounds.map(
      (count) =>
        html`<option value=${inSegments(count)}>${count ? t("fight.casting.rounds", { count }) : t("fight.casting.turn")}</option>`,
    )}
  </select>`;
}
