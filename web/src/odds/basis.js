/** What the odds rest on: the tactics, the dice, the assumptions, and what is left out. */
import { Button } from "../parts/button.js";
import { newSeed } from "../parts/chance.js";
import { Segmented } from "../parts/choices.js";
import { Notice } from "../parts/notice.js";
import { fieldOf, formData } from "../setup/form-data.js";
import { html, useId, useState } from "../ui.js";
import { listed, t } from "../words.js";
import { choices, choose, RUNS } from "./choices.js";
import { number } from "./figures.js";

/** @typedef {import("../store/shapes.js").Json} Json */

const MOST_NAMED = 3;

/**
 * Under the headline: who has no attack, and whose abilities the figures leave out.
 * @param {{omissions: Json[], live: boolean, openSetup: () => void}} props
 */
export function Caveats({ omissions, live, openSetup }) {
  const unarmed = omissions.filter(({ kind }) => kind === "no_attack").map(({ name }) => name);
  const others = omissions.filter(({ kind }) => kind !== "no_attack");
  const add = html`<${Button} icon="add" onClick=${openSetup}>${t("odds.add_attack")}<//>`;
  const more = others.length - MOST_NAMED;
  const items = (/** @type {Json[]} */ some) =>
    html`<ul>${some.map(({ text }) => html`<li>${text}</li>`)}</ul>`;
  return html`${
    unarmed.length > 0 &&
    html`<${Notice} kind="warning" actions=${add}>
      ${t("odds.unarmed", { count: unarmed.length, names: listed(unarmed) })} ${live && t("odds.unarmed_live")}
    <//>`
  }
  ${
    others.length > 0 &&
    html`<div class="odds-omissions">
      <h3 class="eyebrow">${t("odds.not_modelled")}</h3>
      ${items(others.slice(0, MOST_NAMED))}
      ${more > 0 && html`<details class="fold"><summary>${t("odds.more", { count: more })}</summary>${items(others.slice(MOST_NAMED))}</details>`}
    </div>`
  }`;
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

/** @param {{outline: Json, seed: number}} props */
export function Basis({ outline, seed }) {
  const tactics = fieldOf("encounter", "targeting").choices.map((value) => ({
    value,
    label: t(`odds.targeting.${value}`),
  }));
  const runs = RUNS.map(({ fights, points }) => ({ value: fights, label: `±${points}` }));
  const precision = t("odds.precision", { fights: number(choices.value.fights) });
  return html`<div class="odds-settings">
      <div class="field">
        <span class="field-label" aria-hidden="true">${t("odds.targeting")}</span>
        <${Segmented}
          label=${t("odds.targeting")}
          options=${tactics}
          value=${choices.value.targeting ?? outline.targeting}
          onChange=${(/** @type {string} */ targeting) => choose({ targeting })}
        />
      </div>
      <div class="field">
        <span class="field-label" aria-hidden="true">${precision}</span>
        <${Segmented} label=${precision} options=${runs} value=${choices.value.fights} onChange=${(/** @type {number} */ fights) => choose({ fights })} />
      </div>
      <${Seed} seed=${seed} />
    </div>
    <ul class="odds-assumptions">${outline.assumptions.map((/** @type {string} */ text) => html`<li>${text}</li>`)}</ul>`;
}
