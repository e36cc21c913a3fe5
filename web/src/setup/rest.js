import { engine } from "../engine/client.js";
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { toast, toastError } from "../parts/toasts.js";
import { hasOwnCast, offerParty, playersSides } from "../store/party.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { inheritAll } from "./edits.js";
import { AS_TYPED, Labelled, withText } from "./fields.js";
import { useForm } from "./form.js";
import { isOn, writtenRules } from "./form-data.js";

/** @typedef {import("../store/shapes.js").Json} Json */

/** @param {{side: Json, onClose: () => void}} props */
export function RestDialog({ side, onClose }) {
  const form = useForm();
  const [days, setDays] = useState("1");
  const [busy, setBusy] = useState(false);

  /** @param {Json} after */
  async function put(after) {
    await form.change(side, () => after);
    const encounter = form.draft.encounter.value;
    if (!isOn(side.players)) return;
    await offerParty({
      sides: playersSides(encounter),
      rules: writtenRules(encounter),
      own: hasOwnCast(encounter),
      updated: Date.now(),
    });
  }

  /** @param {string | null} length */
  async function rest(length) {
    setBusy(true);
    try {
      await put(inheritAll(side, await engine.call("setup.rest", { side, days: length })));
      onClose();
      toast(t("setup.rested", { name: side.name }), { undo: () => put(side) });
    } catch (error) {
      toastError(error);
      setBusy(false);
    }
  }

  const footer = html`<${Button} disabled=${busy} onClick=${() => rest(days)}>${t("setup.rest_days")}<//>
    <${Button} kind="primary" disabled=${busy} onClick=${() => rest(null)}>${t("setup.rest_fully")}<//>`;
  return html`<${Dialog} title=${t("setup.rest")} onClose=${onClose} footer=${footer}>
    <div class="stack">
      <p>${t("setup.rest_about")}</p>
      <div class="setup-grid">
        <${Labelled}
          label=${t("setup.days")}
          control=${(/** @type {Json} */ props) =>
            html`<input ...${props} ...${AS_TYPED} inputmode="numeric" value=${days} onInput=${withText(setDays)} />`}
        />
      </div>
    </div>
  <//>`;
}
