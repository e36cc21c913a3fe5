import { Button } from "../parts/button.js";
import { needsDock, needsHomeScreen, onHomeScreen, storageAtRisk } from "../parts/device.js";
import { Dialog } from "../parts/dialog.js";
import { Notice } from "../parts/notice.js";
import { toastError } from "../parts/toasts.js";
import { storageTrouble } from "../store/database.js";
import { html, useEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { applyUpdate, install, offlineState, updateWaits } from "./offline.js";

/** @type {Record<import("./offline.js").OfflineState, import("../parts/icon.js").IconName>} */
const ICONS = {
  preparing: "download",
  ready: "check",
  failed: "warning",
  insecure: "info",
  unsupported: "info",
};

/**
 * Says whether the page will work with no network, and opens to say why.
 * @param {{onBackup?: () => void}} props
 */
export function OfflineStatus({ onBackup }) {
  const state = offlineState.value;
  const [open, setOpen] = useState(false);
  const label = t(state === "preparing" || state === "ready" ? `offline.${state}` : "offline.unavailable");
  return html`
    <${Button} kind="quiet" class="offline-status ${state}" icon=${ICONS[state]} title=${label} onClick=${() => setOpen(true)}>
      <span>${label}</span>
    <//>
    ${open && html`<${OfflineDetails} title=${label} state=${state} onBackup=${onBackup} onClose=${() => setOpen(false)} />`}
  `;
}

/** @param {{title: string, state: string, onBackup?: () => void, onClose: () => void}} props */
function OfflineDetails({ title, state, onBackup, onClose }) {
  const [atRisk, setAtRisk] = useState(true);
  useEffect(() => {
    storageAtRisk().then(setAtRisk);
  }, []);

  const footer = [
    state === "failed" && html`<${Button} kind="primary" onClick=${install}>${t("engine.retry")}<//>`,
    onBackup && html`<${Button} icon="download" onClick=${onBackup}>${t("offline.backup")}<//>`,
  ].filter(Boolean);
  return html`<${Dialog} title=${title} onClose=${onClose} footer=${footer.length ? footer : null}>
    <div class="stack">
      <p>${t(`offline.why.${state}`)}</p>
      ${needsHomeScreen() && html`<${HomeScreenAdvice} />`}
      ${needsDock() && html`<p>${t("offline.remedy.mac")}</p>`}
      ${onHomeScreen() && html`<p>${t("offline.ios.own_copy")}</p><p>${t("offline.ios.sleep")}</p>`}
      <p class="muted">${t(atRisk ? "offline.at_risk" : "offline.persistent")}</p>
    </div>
  <//>`;
}

function HomeScreenAdvice() {
  return html`<h3>${t("offline.ios.title")}</h3>
    <p>${t("offline.ios.why")}</p>
    <ol class="offline-steps">
      ${["backup", "add", "open", "restore"].map((step) => html`<li>${t(`offline.ios.${step}`)}</li>`)}
    </ol>
    <p>${t("offline.ios.sleep")}</p>`;
}

/**
 * Offers a new release that is wholly stored. `beforeReload` finishes the page's writes.
 * @param {{beforeReload?: () => Promise<unknown>}} props
 */
export function UpdateOffer({ beforeReload }) {
  const waits = updateWaits.value;
  const [state, setState] = useState("offered");
  if (!waits || state === "dismissed") return null;

  async function update() {
    setState("updating");
    try {
      await beforeReload?.();
      if (storageTrouble.value) setState("unsaved");
      else if (!(await applyUpdate())) setState("other_windows");
    } catch (error) {
      toastError(error);
      setState("offered");
    }
  }

  const actions = html`
    <${Button} disabled=${state === "updating"} onClick=${update}>${t("update.now")}<//>
    <${Button} kind="quiet" onClick=${() => setState("dismissed")}>${t("update.later")}<//>
  `;
  return html`<${Notice} actions=${actions}>${t(`update.${state}`)}<//>`;
}
