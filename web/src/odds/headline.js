/** The plain sentence, and the few figures behind it. */
import { Button } from "../parts/button.js";
import { html, sideColour } from "../ui.js";
import { t } from "../words.js";
import { choices, choose, POINTS } from "./choices.js";
import { number, roughly } from "./figures.js";
import { LeftOut } from "./left-out.js";
import { Figures, JobProgress } from "./parts.js";
import { Widths } from "./variants.js";

/** @param {{forecast: Py.ChartedForecast}} props */
function Victories({ forecast }) {
  const draws = forecast.draws.value > 0 ? [{ ...forecast.draws, name: t("odds.draw") }] : [];
  const outcomes = [...forecast.teams, ...draws];
  const colour = (/** @type {(typeof outcomes)[number]} */ outcome) =>
    "side" in outcome ? sideColour(Number(outcome.side)) : {};
  return html`<div class="odds-victories">
    <div class="odds-split" aria-hidden="true">
      ${outcomes.map((outcome) => html`<span style=${{ ...colour(outcome), flexGrow: outcome.value * 100 }}></span>`)}
    </div>
    <ul aria-label=${t("odds.victories")}>
      ${outcomes.map(
        (outcome) => html`<li style=${colour(outcome)}>
          <span><bdi>${outcome.name}</bdi> <b>${roughly(outcome.value)}</b></span>
        </li>`,
      )}
    </ul>
  </div>`;
}

/**
 * @typedef {object} Props
 * @property {import("./jobs.js").Simulation} job
 * @property {Py.Outline} outline
 * @property {(which: "typical" | "worst", seed: number) => unknown} openSample
 * @property {import("../ui.js").Children} [children] what stands beside the figures
 */

/** @param {Props} props */
export function Headline({ job, outline, openSample, children }) {
  const { stage, result: forecast } = job.progress.value;
  const { points } = job.question;
  const { where, corridor } = outline;
  const { widths } = choices.value;
  const played = forecast?.fights ?? 0;
  const fights = Math.max(1, played, job.goal);
  const text = played
    ? t("odds.progress", { done: number(played), fights: number(fights) })
    : t("odds.none_played");
  const finer = POINTS.find((each) => each < points);
  /** @type {(forecast: Py.ChartedForecast, key: "falls" | "dies") => {label: string, value: string}} */
  const chance = (forecast, key) => ({
    label: forecast.players ? t(`odds.character.${key}`) : t(`odds.team.${key}`, { name: forecast.party }),
    value: roughly(forecast[key].value),
  });
  const lengths = Object.keys(forecast?.lengths ?? {}).map(Number);
  const sample = (/** @type {"typical" | "worst"} */ which) =>
    forecast &&
    html`<${Button} icon="eye" onClick=${() => openSample(which, forecast[which])}>${t(`odds.${which}`)}<//>`;

  return html`<div>
      <p class="odds-sentence" role="status" aria-busy=${stage === "running"}>
        ${forecast?.obstacle?.text ?? forecast?.verdict ?? t(stage === "running" ? "odds.rolling" : "odds.nothing_yet")}
      </p>
      ${forecast?.obstacle && html`<p>${forecast.obstacle.mend}</p>`}
      <${LeftOut} of=${outline.left_out} />
      <p class="odds-where">
        <span>${where}</span>
        ${corridor && html`<${Button} aria-expanded=${widths} onClick=${() => choose({ widths: !widths })}>${t("odds.widths")}<//>`}
      </p>
      ${corridor && widths && html`<div class="odds-narrow"><${Widths} job=${job} outline=${outline} /></div>`}
    </div>
    ${
      forecast &&
      html`<${Victories} forecast=${forecast} />
        <div class="odds-pair">
          <div class="odds-results-main">
            <${Figures}
              figures=${[
                chance(forecast, "falls"),
                chance(forecast, "dies"),
                {
                  label: t("odds.mean_rounds"),
                  value: number(forecast.rounds.value, 1),
                  detail: t("odds.from_to", { low: Math.min(...lengths), high: Math.max(...lengths) }),
                },
              ]}
            />
            <p class="odds-cost">${forecast.cost.sentence} ${forecast.at_risk?.sentence}</p>
          </div>
          ${children}
        </div>`
    }
    <div class="odds-foot">
      ${forecast && html`<div class="row">${sample("typical")}${sample("worst")}</div>`}
      ${
        stage === "done"
          ? html`<p class="odds-basis">
              <span>${t("odds.basis", { fights: number(played), points })}</span>
              ${finer && html`<${Button} kind="quiet" onClick=${() => choose({ points: finer })}>${t("odds.finer", { points: finer })}<//>`}
            </p>`
          : html`<${JobProgress} jobs=${[job]} share=${played / fights} text=${text} />`
      }
    </div>`;
}
