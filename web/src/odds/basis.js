/** What the odds rest on: the tactics, the dice and the assumptions. */

import { fieldOf, formData } from "../encounter/form-data.js";
import { Button } from "../parts/button.js";
import { Segmented } from "../parts/choices.js";
import { Notice } from "../parts/notice.js";
import { newSeed } from "../parts/random.js";
import { html, useId, useState } from "../ui.js";
import { listed, t } from "../words.js";
import { choices, choose, POINTS } from "./choices.js";
import { interval, percent } from "./figures.js";
import { Select } from "./parts.js";

/** @param {{unarmed: string[], live: boolean, openSetup: () => void}} props */
export function Unarmed({ unarmed, live, openSetup }) {
  if (unarmed.length === 0) return null;
  const add = html`<${Button} icon="add" onClick=${openSetup}>${t("odds.add_attack")}<//>`;
  return html`<${Notice} kind="warning" actions=${add}>
    ${t("odds.unarmed", { count: unarmed.length, names: listed(unarmed) })} ${live && t("odds.unarmed_live")}
  <//>`;
}

/** @param {{forecast: Py.ChartedForecast}} props */
function Intervals({ forecast }) {
  const rows = [
    ...forecast.teams.map((team) => ({ label: t("odds.measure.wins", { name: team.name }), estimate: team })),
    { label: t("odds.measure.falls"), estimate: forecast.falls },
    { label: t("odds.measure.dies"), estimate: forecast.dies },
  ];
  return html`<table class="table odds-table odds-narrow" aria-label=${t("odds.intervals")}>
    <thead>
      <tr>
        <th scope="col"><span class="visually-hidden">${t("odds.measure")}</span></th>
        ${["chance", "intervals"].map((key) => html`<th scope="col" class="number">${t(`odds.${key}`)}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        ({ label, estimate }) => html`<tr>
          <th scope="row">${label}</th>
          <td class="number">${percent(estimate.value)}</td>
          <td class="number">${interval(estimate)}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}

/** @param {{seed: number}} props */
function Seed({ seed }) {
  const id = useId();
  // What was typed stays in the field for as long as it is being typed, or is wrong.
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [wrong, setWrong] = useState(false);

  /** @param {number} chosen */
  function take(chosen) {
    setTyped(null);
    setWrong(false);
    choose({ seed: chosen });
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  function commit(event) {
    const digits = event.currentTarget.value.normalize("NFKC").trim();
    if (/^\d+$/.test(digits) && Number(digits) <= formData.limits.seed) take(Number(digits));
    else setWrong(true);
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  const type = (event) => setTyped(event.currentTarget.value);

  return html`<div class="field">
    <label class="field-label" for=${id}>${t("odds.seed")}</label>
    <div class="odds-seed">
      <input
        id=${id}
        class="input"
        inputmode="numeric"
        value=${typed ?? seed}
        aria-invalid=${wrong}
        aria-describedby=${`${id}-error`}
        onInput=${type}
        onChange=${commit}
      />
      <${Button} icon="die" onClick=${() => take(newSeed())}>${t("odds.new_seed")}<//>
    </div>
    <p id=${`${id}-error`} class="field-error" role="status">${wrong && t("odds.bad_seed")}</p>
  </div>`;
}

/** @param {{outline: Py.Outline, seed: number, forecast: Py.ChartedForecast | null}} props */
export function Basis({ outline, seed, forecast }) {
  const { targeting, points } = choices.value;
  const precisions = POINTS.map((value) => ({ value, label: `±${value}` }));
  return html`<div class="odds-settings">
      <${Select} label=${t("odds.targeting")} value=${targeting ?? outline.targeting} onChange=${(/** @type {string} */ targeting) => choose({ targeting })}>
        ${fieldOf("encounter", "targeting").choices.map((value) => html`<option value=${value}>${t(`odds.targeting.${value}`)}</option>`)}
      <//>
      <div class="field">
        <span class="field-label" aria-hidden="true">${t("odds.precision")}</span>
        <${Segmented} label=${t("odds.precision")} options=${precisions} value=${points} onChange=${(/** @type {number} */ points) => choose({ points })} />
      </div>
      <${Seed} seed=${seed} />
    </div>
    ${forecast && html`<${Intervals} forecast=${forecast} />`}
    <ul class="odds-assumptions">${outline.assumptions.map((text) => html`<li>${text}</li>`)}</ul>`;
}
