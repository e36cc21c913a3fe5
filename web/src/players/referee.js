/** The referee's end of the players' window. Only what Python has cleared for the players is sent. */
import { newId } from "../parts/random.js";
import { onChange } from "../parts/signals.js";
import { toast } from "../parts/toasts.js";
import { readNote, writeNote } from "../store/tab-notes.js";
import { computed } from "../ui.js";
import { language, t } from "../words.js";
import { workspace } from "../workspace/workspace.js";
import { channel } from "./channel.js";

/** A window that has not asked for this long is closed or hidden, and costs no tap anything. */
const QUIET_MS = 5000;

const names = { tab: readNote("tab") ?? newId(), page: newId() };
writeNote("tab", names.tab);

let lastAsked = Number.NEGATIVE_INFINITY;

const fight = computed(() => workspace.value.fight);
const view = computed(() => fight.value?.shown.value.view);
/** Worked out only when a window wants it, and then once for each step. */
const board = computed(() => ({
  version: newId(),
  lang: language.value,
  seen: view.value ? fight.value?.ask("fight.players") : null,
}));

/** @param {string | null} known the version that the window has */
async function answer(known) {
  const { version, lang, seen } = board.value;
  try {
    // The window is not answered before Python has, so it never takes an old board for the present one.
    const news = version === known ? {} : { seen: await seen };
    channel.postMessage({ type: "answer", ...names, fight: fight.value?.record.id, version, lang, ...news });
  } catch {
    // Unanswered, the window says that it is out of touch.
  }
}

channel.addEventListener("message", ({ data }) => {
  const forUs = data.tab === names.tab || (data.fight && data.fight === fight.value?.record.id);
  if (data.type !== "question" || !forUs) return;
  lastAsked = performance.now();
  answer(data.version);
});
onChange(view, () => performance.now() - lastAsked < QUIET_MS && answer(null));
addEventListener("pagehide", () => channel.postMessage({ type: "gone", ...names }));

export function openPlayersWindow() {
  const opened = window.open(
    `players.html#${names.tab}`,
    "roundcaller-players",
    "popup,width=1024,height=768",
  );
  if (!opened) toast(t("fight.no_window"), { error: true });
}
