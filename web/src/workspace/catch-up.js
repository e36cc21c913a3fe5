/** While storage is in trouble: trying it again, storing what was missed, and asking before the page is left. */

import { onChange } from "../parts/signals.js";
import { ifUnread, reading, storageTrouble } from "../store/database.js";
import { keepHeld } from "../store/keep.js";
import { heldRecords } from "../store/records.js";
import { storeHeldSettings } from "../store/settings.js";
import { resumeAfterTrouble } from "./resume.js";
import { workspace } from "./workspace.js";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

let timer = 0;
let failures = 0;

function trySoon() {
  clearTimeout(timer);
  timer = setTimeout(catchUp, Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** failures));
}

function answers() {
  return reading((database) => database.count("campaigns")).then(() => true, ifUnread(false));
}

async function catchUp() {
  await keepHeld();
  const working = (await storeHeldSettings()) && (await answers());
  if (!working || heldRecords().length > 0) {
    failures += 1;
    return trySoon();
  }
  failures = 0;
  storageTrouble.value = null;
  await resumeAfterTrouble().catch(ifUnread(null));
}

function wouldLoseWork() {
  const { fight } = workspace.value;
  const held = heldRecords().some(({ kind, record }) => kind !== "fights" || record.played);
  return held || Boolean(fight?.tapsWaiting);
}

/** To be called once the workspace is laid out. */
export function watchStorage() {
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
