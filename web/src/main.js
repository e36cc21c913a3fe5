/** Start the page. The first picture comes from the store; Python is loading meanwhile. */

import { App } from "./app.js";
import { loadFormData } from "./encounter/form-data.js";
import { later } from "./frame/later.js";
import { considerWelcome } from "./frame/welcome.js";
import { ifUnread } from "./store/database.js";
import { readSetting } from "./store/settings.js";
import { html, render } from "./ui.js";
import { loadWords } from "./words.js";
import { watchStorage } from "./workspace/catch-up.js";
import { showTab } from "./workspace/fights.js";
import { chooseSomeCampaign, resume } from "./workspace/resume.js";
import { workspace } from "./workspace/workspace.js";

const openAddress = () => later((parts) => parts.openAddress());

/** @param {import("./frame/later.js").Parts} parts */
async function findCampaigns(parts) {
  if (await readSetting("unmigrated")) await parts.migrate();
  await chooseSomeCampaign();
  await parts.offerEarlierUndo();
}

async function start() {
  await resume(Promise.all([loadWords(), loadFormData()]));
  await considerWelcome();
  watchStorage();
  if (location.hash) await openAddress();
  if (!workspace.value.fight) showTab(workspace.value.tab);
  addEventListener("hashchange", openAddress);

  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  root.replaceChildren();
  render(html`<${App} />`, root);
  // The first frame's callback runs before the fight is painted; the second's, once it has been.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => later((parts) => findCampaigns(parts).catch(ifUnread(null)))),
  );
}

start();
