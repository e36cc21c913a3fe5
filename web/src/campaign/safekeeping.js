/** Asking the browser to keep a campaign, and reminding the referee of backups where it will not. */
import { downloadBackup } from "../files/files.js";
import { Button } from "../parts/button.js";
import { askToPersist, storageAtRisk, storageRemedy } from "../parts/device.js";
import { Notice } from "../parts/notice.js";
import { readPreference, writePreference } from "../parts/preferences.js";
import { until } from "../parts/signals.js";
import { toastError } from "../parts/toasts.js";
import { backups, readBackups } from "../store/backed-up.js";
import { html, signal, useEffect, useState } from "../ui.js";
import { t, when } from "../words.js";
import { workspace } from "../workspace/workspace.js";

/** Firefox puts the question to the referee, who may never answer it. */
const PATIENCE_MS = 2000;

/** Whether the browser has been asked to keep the campaigns, and has not promised to. */
export const atRisk = signal(false);

async function askOnceThereIsACampaign() {
  await until(() => Boolean(workspace.value.campaign));
  const answered = askToPersist();
  await Promise.race([answered, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  atRisk.value = await storageAtRisk();
  await answered;
  atRisk.value = await storageAtRisk();
}

askOnceThereIsACampaign();

/** It shows until it is dismissed, and then never again on this device. */
export function StorageWarning() {
  const [dismissed, setDismissed] = useState(() => readPreference("storage_warning") === "seen");
  if (dismissed || !atRisk.value) return null;

  function dismiss() {
    writePreference("storage_warning", "seen");
    setDismissed(true);
  }

  return html`<${Notice} onDismiss=${dismiss}>${t(`offline.remedy.${storageRemedy()}`)}<//>`;
}

/** @param {{record: import("../store/shapes.js").CampaignRecord}} props */
export function LastBackup({ record }) {
  useEffect(() => void readBackups(), [record.id]);
  if (!backups.value) return null;
  const last = backups.value[record.id];
  const state = !last ? "never" : last.updated === record.updated ? "current" : "changed";
  return html`<div class="row">
    <span class="muted small">${t(`campaign.backup.${state}`, { when: last && when(last.at) })}</span>
    <${Button} kind="quiet" icon="download" onClick=${() => downloadBackup().catch(toastError)}>${t("campaign.backup.now")}<//>
  </div>`;
}
