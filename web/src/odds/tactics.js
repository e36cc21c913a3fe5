/** The range of the odds, from foes who spread their blows to foes who pick off the weakest. */
import { html } from "../ui.js";
import { t } from "../words.js";
import { roughly } from "./figures.js";
import { Simulation, useJob } from "./jobs.js";
import { JobProgress } from "./parts.js";

const MEASURES = /** @type {const} */ (["wins", "falls", "dies"]);

/**
 * Its fights wait for the headline's, which under `fair` and from the set-up are one end of the range.
 * @param {{job: import("./jobs.js").Simulation, targeting: string}} props
 */
export function Tactics({ job, targeting }) {
  const { stage, result } = job.progress.value;
  const against = (/** @type {string} */ tactics) =>
    stage === "done" ? { ...job.question, subject: { ...job.question.subject, tactics } } : null;
  const underWay = Boolean(job.question.subject.state);
  const isOneEnd = targeting === "fair" && !underWay;
  const spread = useJob(Simulation, isOneEnd ? null : against("spread"));
  const weakest = useJob(Simulation, against("weakest"));
  const ends = Object.entries({ spread: isOneEnd ? job : spread, weakest });
  const failed = [spread, weakest].filter((end) => end?.progress.value.stage === "failed");
  if (failed.length > 0) return html`<${JobProgress} jobs=${failed} share=${0} text="" />`;

  /** @type {(end: import("./jobs.js").Simulation | null, measure: (typeof MEASURES)[number]) => string} */
  const figure = (end, measure) =>
    end?.progress.value.result ? roughly(end.progress.value.result[measure].value) : "…";
  const busy = ends.some(([, end]) => end?.progress.value.stage !== "done");

  return html`<table class="table odds-table odds-tactics" aria-label=${t("odds.tactics")} aria-busy=${busy}>
    <thead>
      <tr>
        <th scope="col">${t(underWay ? "odds.tactics_now" : "odds.tactics")}</th>
        ${ends.map(([name]) => html`<th scope="col" class="number">${t(`odds.tactics.${name}`)}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${MEASURES.map(
        (measure) => html`<tr>
          <th scope="row">${t(`odds.measure.${measure}`, { name: result?.party })}</th>
          ${ends.map(([, end]) => html`<td class="number">${figure(end, measure)}</td>`)}
        </tr>`,
      )}
    </tbody>
  </table>`;
}
