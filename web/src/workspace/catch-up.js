/** While storage is in trouble: trying it again, storing what was missed, and asking before the page is left. */
import { onChange } from "../parts/signals.js";
import { reading, storageTrouble } from "../store/database.js";
import { keepHeld } from "../store/keep.js";
import { heldRecords, listRecords } from "../store/records.js";
import { storeHeldSettings } from "../store/settings.js";
import { showStoredFight } from "./fights.js";
import { workspace } from "./workspace.js";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

let timer = 0;
let failures = 0;
/** Whether the page began without its store, and so shows an example in place of the referee's fight. */
let beganBlind = false;

function trySoon() {
  clearTimeout(timer);
  timer = setTimeout(catchUp, Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** failures));
}

async function catchUp() {
  await keepHeld();
  const working = (await storeHeldSettings()) && (await reading(async () => true, false));
  if (!working || heldRecords().length > 0) {
    failures += 1;
    return trySoon();
  }
  failures = 0;
  storageTrouble.value = null;
  if (beganBlind) await goBackToTheFight();
}

async function goBackToTheFight() {
  beganBlind = false;
  const latest = (await listRecords("fights")).find(({ played, origin }) => played && origin !== "sample");
  const { tab, draft, fight } = workspace.value;
  const untouched = tab === "fight" && !draft.id.value && fight?.record.origin === "example" && !fight.played;
  if (latest && untouched && !fight.tapsWaiting) await showStoredFight(latest.id);
}

function wouldLoseWork() {
  const { fight } = workspace.value;
  const held = heldRecords().some(({ kind, record }) => kind !== "fights" || record.played);
  return held || Boolean(fight?.tapsWaiting);
}

/** To be called once the workspace is laid out. */
export function watchStorage() {
  beganBlind = storageTrouble.value !== null && !workspace.value.fight;
  if (storageTrouble.value) trySoon();
  // Also as the trouble ends, since a record that gets through leaves the settings behind.
  onChange(storageTrouble, trySoon);
  document.addEventListener("visibilitychange", () => storageTrouble.value && catchUp());
  addEventListener("beforeunload", (event) => {
    if (!wouldLoseWork()) return;
    event.preventDefault();
    // Chromium before 119 asks only for this.
    event.returnValue = true;
  });
}
