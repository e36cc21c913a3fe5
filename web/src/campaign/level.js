/** Taking a level: what it will change, and the hit points that it brings. */

import { engine } from "../engine/client.js";
import { Amount } from "../fight/pads.js";
import { useAnswer } from "../odds/answers.js";
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { ignoreSecondTap } from "../parts/second-tap.js";
import { messageOf } from "../parts/toasts.js";
import { withText } from "../setup/fields.js";
import { html, useRef, useState } from "../ui.js";
import { language, t } from "../words.js";
import { changeAndTell } from "./changes.js";
import { useAttempt } from "./form.js";

/** @param {{record: import("../store/shapes.js").CampaignRecord, name: string, onClose: () => void}} props */
export function LevelDialog({ record: { id, campaign }, name, onClose }) {
  const [chosen, choose] = useState(/** @type {string | undefined} */ (undefined));
  const { value, error } = useAnswer(
    () => engine.call("campaign.level", { campaign, change: { who: name, class: chosen } }),
    [name, chosen, language.value],
  );
  // The last offer stays in view while another class's is worked out, so that the list keeps the focus.
  const last = useRef(value);
  last.current = value ?? last.current;
  const offer = last.current;
  const { problem, attempt } = useAttempt();

  /** @param {number} [hp] */
  function take(hp) {
    const change = { do: "level", who: name, class: chosen ?? offer?.chosen, at: offer?.at, hp };
    return attempt(async () => {
      await changeAndTell(id, change);
      ignoreSecondTap(".campaign");
      onClose();
    });
  }

  if (!offer && !error) return null;
  return html`<${Dialog} title=${offer?.title ?? name} onClose=${onClose} class="campaign-dialog">
    <div class="stack">
      ${error && html`<p class="field-error" role="alert">${messageOf(error)}</p>`} ${problem}
      ${
        offer &&
        html`${
          offer.classes.length > 0 &&
          html`<select class="input" aria-label=${t("campaign.level.class")} value=${chosen ?? offer.chosen} onChange=${withText(choose)}>
            ${offer.classes.map(({ key, title }) => html`<option value=${key}>${title}</option>`)}
          </select>`
        }
        <ul class="campaign-lines campaign-gains">${offer.changes.map((text) => html`<li>${text}</li>`)}</ul>
        ${
          offer.hit_points === null
            ? html`<div class="row campaign-saving"><${Button} kind="primary" onClick=${() => take()}>${t("campaign.level.regain")}<//></div>`
            : html`<p><b>${t("campaign.level.hit_points")}</b> <span class="muted">${offer.hit_points}</span></p>
              <${Amount} label=${t("campaign.level.hit_points")} onPick=${take} />
              <p class="field-help">${t("campaign.level.left_to_you")}</p>`
        }`
      }
    </div>
  <//>`;
}
