/** Letting time pass: a rest, or a wait. */
import { Stepper } from "../fight/inputs.js";
import { Chip, Segmented } from "../parts/choices.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { changeAndTell } from "./changes.js";
import { ChangeDialog } from "./form.js";

/** @typedef {{id: string, game: string, onClose: () => void}} Props */

const USUAL_RESTS = [0, 1, 7, 28];

/** @param {Props} props */
export function RestDialog({ id, game, onClose }) {
  const [days, setDays] = useState(0);
  /** @param {number} count */
  const length = (count) => (count ? t("campaign.days", { count }) : t("campaign.night"));
  return html`<${ChangeDialog}
    title=${t("campaign.rest")}
    action=${t("campaign.rest_for", { length: length(days) })}
    onSubmit=${() => changeAndTell(id, { do: "rest", days })}
    onClose=${onClose}
  >
    <div class="row" role="group" aria-label=${t("campaign.how_long")}>
      ${USUAL_RESTS.map((count) => html`<${Chip} pressed=${days === count} onClick=${() => setDays(count)}>${length(count)}<//>`)}
    </div>
    <${Stepper} label=${t("campaign.days_in_bed")} signed=${false} value=${days} onChange=${(/** @type {number} */ count) => setDays(Math.max(0, count))} />
    <p class="field-help">${t(`campaign.rest_help.${game}`)} ${t("campaign.app_rolls")}</p>
  <//>`;
}

/** @param {Props} props */
export function WaitDialog({ id, game, onClose }) {
  const units = ["rounds", game === "pathfinder" ? "minutes" : "turns", "hours"];
  const [unit, setUnit] = useState(units[1]);
  const [count, setCount] = useState(1);
  return html`<${ChangeDialog}
    title=${t("campaign.wait")}
    action=${t("campaign.let_time_pass")}
    onSubmit=${() => changeAndTell(id, { do: "wait", count, unit })}
    onClose=${onClose}
  >
    <${Segmented} label=${t("campaign.how_long")} options=${units.map((value) => ({ value, label: t(`campaign.unit.${value}`) }))} value=${unit} onChange=${setUnit} />
    <${Stepper} label=${t(`campaign.unit.${unit}`)} signed=${false} value=${count} onChange=${(/** @type {number} */ more) => setCount(Math.max(1, more))} />
    <p class="field-help">${t(`campaign.wait_help.${game}`)} ${t("campaign.app_rolls")}</p>
  <//>`;
}
