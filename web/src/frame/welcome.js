/** What a first visit is told, in a strip above the fight that it opened on. */

import { formData } from "../encounter/form-data.js";
import { Button, IconButton } from "../parts/button.js";
import { Notice } from "../parts/notice.js";
import { readPreference, writePreference } from "../parts/preferences.js";
import { ignoreSecondTap } from "../parts/second-tap.js";
import { until } from "../parts/signals.js";
import { toastError } from "../parts/toasts.js";
import { reachableRecords } from "../store/records.js";
import { html, signal } from "../ui.js";
import { t } from "../words.js";
import { startFight } from "../workspace/fights.js";
import { exampleDraft, workspace } from "../workspace/workspace.js";
import { later } from "./later.js";

/** @typedef {import("../workspace/fight-session.js").FightSession} FightSession */

const welcoming = signal(false);
/** The example that is being watched, for as long as it has a hint above it. */
const watched = signal(/** @type {FightSession | null} */ (null));

/** A fight that was only looked at is not work. */
async function hasSavedWork() {
  const { draft, fight } = workspace.value;
  if (draft.id.value || fight?.played) return true;
  const [fights, ...others] = await Promise.all([
    reachableRecords("fights"),
    reachableRecords("encounters"),
    reachableRecords("creatures"),
    reachableRecords("campaigns"),
  ]);
  return others.flat().length > 0 || fights.some(({ played, origin }) => played || origin === "own");
}

/** Decided before the first picture, so that nothing moves under a finger. */
export async function considerWelcome() {
  if (readPreference("welcome")) return;
  if (await hasSavedWork()) return retire();
  welcoming.value = true;
  until(() => {
    const { draft, fight } = workspace.value;
    return Boolean(draft.id.value) || fight?.record.origin === "own";
  }).then(retire);
}

function retire() {
  writePreference("welcome", "done");
  welcoming.value = false;
}

/** The strip goes, and the page moves up under the finger and the keyboard's place. */
function dismiss() {
  retire();
  watched.value = null;
  ignoreSecondTap();
  /** @type {HTMLElement | null} */ (document.querySelector(".frame-header [aria-current]"))?.focus();
}

function watchExample() {
  const shown = workspace.value.fight;
  const untouched = shown?.record.origin === "example" && !shown.played && shown.tapsWaiting === 0;
  if (!untouched) startFight(exampleDraft(formData.default_preset));
  watched.value = workspace.value.fight;
  watched.value?.send({ do: "round" }).catch(toastError);
}

const WAYS_IN = {
  watch: watchExample,
  set_up: () => later((parts) => parts.showEmptyForm()),
  paste: () => later((parts) => parts.showEmptyForm({ pasting: true })),
};

/** @param {{session: FightSession}} props */
function Hint({ session }) {
  // Unlike the log, the steps outlast an undo.
  void session.shown.value;
  const begun = session.steps.length > 1;
  return html`<section class="frame-notices" aria-label=${t("welcome.title")}>
    <${Notice} onDismiss=${dismiss}>${t(begun ? "welcome.hint" : "welcome.loading")}<//>
  </section>`;
}

export function Welcome() {
  const { tab, fight } = workspace.value;
  if (tab !== "fight" || !fight) return null;
  if (watched.value === fight) return html`<${Hint} session=${fight} />`;
  const { origin } = fight.record;
  if (!welcoming.value || (origin !== "example" && origin !== "link")) return null;

  /** @param {[string, () => unknown]} way */
  function wayIn([name, take]) {
    function choose() {
      dismiss();
      take();
    }
    return html`<${Button} onClick=${choose}>${t(`welcome.${name}`)}<//>`;
  }

  return html`<section class="welcome" aria-label=${t("welcome.title")}>
    <div class="welcome-words">
      <p class="serif">${t("welcome.what")}</p>
      <p class="small muted">${t(`welcome.shown.${origin}`)}</p>
    </div>
    <div class="welcome-ways">${Object.entries(WAYS_IN).map(wayIn)}</div>
    <${IconButton} icon="close" label=${t("welcome.dismiss")} onClick=${dismiss} />
  </section>`;
}
