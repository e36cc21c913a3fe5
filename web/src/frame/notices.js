/** Whatever the referee must know, in a strip under the header. */

import { formData } from "../encounter/form-data.js";
import { question, report } from "../files/reports.js";
import { UpdateOffer } from "../offline/status.js";
import { Button } from "../parts/button.js";
import { laterParts } from "../parts/later-parts.js";
import { Notice } from "../parts/notice.js";
import { storageTrouble } from "../store/database.js";
import { lastFork } from "../store/keep.js";
import { newlyDamaged } from "../store/records.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { startFight } from "../workspace/fights.js";
import { formDiffers, settled, workspace } from "../workspace/workspace.js";
import { backUp } from "./later.js";
import { Welcome } from "./welcome.js";

/**
 * A notice that, once dismissed, comes back only for another subject.
 * @param {{about: unknown, actions?: unknown, children?: import("../ui.js").Children}} props
 */
function Dismissible({ about, ...notice }) {
  const [dismissed, setDismissed] = useState(/** @type {unknown} */ (null));
  return dismissed === about ? null : html`<${Notice} ...${notice} onDismiss=${() => setDismissed(about)} />`;
}

/** @param {{session: import("../workspace/fight-session.js").FightSession}} props */
function FightNotices({ session }) {
  const { draft } = workspace.value;
  void session.shown.value; // Each step may change what is read from the session below.
  const encounter = draft.encounter.value;
  if (!session.begun) return null;
  const start = html`<${Button} onClick=${() => startFight()}>${t("app.start_changed")}<//>`;
  const differs = formDiffers(workspace.value) && !draft.room && !session.record.room;
  const parts = workspace.value.campaign && laterParts.value;
  const { revision } = session.record.save;
  return html`${parts && html`<${parts.CampaignNotice} session=${session} />`}
    ${differs && html`<${Dismissible} key="form" about=${encounter} actions=${start}>${t("app.form_differs")}<//>`}
    ${revision !== formData.revision && html`<${Dismissible} key="rules" about=${session}>${t("app.other_rules")}<//>`}`;
}

/** @param {{showDialog: (dialog: import("../app.js").DialogName) => void}} props */
export function Notices({ showDialog }) {
  const { tab, fight } = workspace.value;
  const trouble = storageTrouble.value;
  const damaged = newlyDamaged.value;
  const fork = lastFork.value;
  const told = report.value;
  const asked = question.value;
  const session = tab === "fight" && fight;
  const saveFile = html`<${Button} icon="download" onClick=${backUp}>${t("app.save_backup")}<//>`;
  const seeSaved = html`<${Button} onClick=${() => showDialog("saved")}>${t("app.see_saved")}<//>`;

  return html`<${Welcome} />
  <aside class="frame-notices" aria-label=${t("app.notices")}>
    ${trouble && html`<${Notice} kind="error" actions=${saveFile}>${t(`app.storage_${trouble}`)}<//>`}
    ${
      told &&
      html`<${Notice} kind=${told.mild ? undefined : "error"} actions=${told.action && html`<${Button} onClick=${told.action.run}>${told.action.label}<//>`} onDismiss=${() => {
        report.value = null;
      }}>
        <b>${told.title}</b> <span class="lines">${told.text}</span>
      <//>`
    }
    ${
      damaged > 0 &&
      html`<${Notice} kind="warning" actions=${seeSaved} onDismiss=${() => {
        newlyDamaged.value = 0;
      }}>${t("app.damaged", { count: damaged })}<//>`
    }
    ${
      fork &&
      html`<${Notice} kind="warning" actions=${["fights", "encounters"].includes(fork.kind) && seeSaved} onDismiss=${() => {
        lastFork.value = null;
      }}>${t(`app.forked_${fork.kind}`)}<//>`
    }
    ${session && html`<${FightNotices} session=${session} />`}
    <${UpdateOffer} beforeReload=${settled} />
  </aside>
  ${asked && html`<${laterParts.value?.ChoiceDialog} key=${asked} ...${asked} />`}`;
}
