/** How long the fight lasts, and how each creature fares. */
import { html, sideColour } from "../ui.js";
import { t } from "../words.js";
import { Histogram } from "./chart.js";
import { number, percent } from "./figures.js";

/** @param {{forecast: Py.ChartedForecast | null, sides: Py.OutlineSide[]}} props */
export function Fates({ forecast, sides }) {
  if (!forecast) return html`<p class="empty">${t("odds.nothing_yet")}</p>`;

  /** @type {(side: Py.OutlineSide, index: number) => unknown} */
  const rowsOf = (side, index) => {
    const own = forecast.combatants.filter((each) => each.side === index);
    if (own.length === 0) return null;
    return html`<tbody style=${sideColour(index)}>
      <tr><th scope="rowgroup" colspan="4" class="odds-side">${side.name}</th></tr>
      ${own.map(
        ({ name, up, alive, dealt }) => html`<tr>
          <th scope="row">${name}</th>
          <td class="number">${percent(up, 0)}</td>
          <td class="number">${percent(alive, 0)}</td>
          <td class="number">${number(dealt, 1)}</td>
        </tr>`,
      )}
    </tbody>`;
  };

  return html`<div class="odds-pair">
    <table class="table odds-table" aria-label=${t("odds.fates")}>
      <thead>
        <tr>
          <th scope="col">${t("odds.combatant")}</th>
          ${["up", "alive", "dealt"].map((key) => html`<th scope="col" class="number">${t(`odds.${key}`)}</th>`)}
        </tr>
      </thead>
      ${sides.map(rowsOf)}
    </table>
    <${Histogram} title=${t("odds.length")} across=${t("odds.rounds")} histogram=${forecast.histogram} />
  </div>`;
}
