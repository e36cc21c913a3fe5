/** The players' window: a page of its own, with no Python and no store. Its address names the tab and the fight. */

import { Board, titleOf } from "../fight/players-board.js";
import { Notice } from "../parts/notice.js";
import { html, render, signal } from "../ui.js";
import { language, loadWords, showLanguage, t } from "../words.js";
import { channel } from "./channel.js";

/** @typedef {import("./channel.js").Answer} Answer */

const ASK_EVERY_MS = 1000;
// Questions are counted rather than seconds, because a hidden window's timers are slowed.
const OUT_OF_TOUCH_AFTER = 4;
/** A tab that is being reloaded gets this long to come back before another may take its place. */
const ASK_ANY_TAB_AFTER = 8;

/** The latest answer, or null while out of touch. */
const heard = signal(/** @type {Answer | null} */ (null));
let unanswered = 0;

function wanted() {
  const [tab, fight] = location.hash.slice(1).split(",");
  return { tab, fight: unanswered >= ASK_ANY_TAB_AFTER && fight ? decodeURIComponent(fight) : null };
}

function ask() {
  unanswered += 1;
  if (unanswered > OUT_OF_TOUCH_AFTER) heard.value = null;
  channel.postMessage({ type: "question", ...wanted(), version: heard.value?.version ?? null });
}

/** @param {Answer} answer */
function isOurs(answer) {
  if (heard.value) return answer.page === heard.value.page;
  const { tab, fight } = wanted();
  return "seen" in answer && (answer.tab === tab || (fight !== null && answer.fight === fight));
}

/** @param {Answer} answer */
function hear(answer) {
  if (!isOurs(answer)) return;
  unanswered = 0;
  if (answer.type === "gone") heard.value = null;
  if (!("seen" in answer)) return;
  heard.value = answer;
  const address = `#${answer.tab},${encodeURIComponent(answer.fight ?? "")}`;
  if (address !== location.hash) history.replaceState(null, "", address);
  if (answer.lang && answer.lang !== language.value) showLanguage(answer.lang);
}

function PlayersWindow() {
  const seen = heard.value?.seen ?? null;
  document.title = t("fight.players");
  const without = heard.value
    ? html`<p class="empty">${t("fight.players_no_fight")}</p>`
    : html`<${Notice} kind="warning">${t("fight.out_of_touch")}<//>`;
  return html`<h1 class="visually-hidden">${t("fight.players")}</h1>
    <h2>${titleOf(seen)}</h2>
    ${seen ? html`<${Board} key=${heard.value?.fight} seen=${seen} />` : without}`;
}

async function start() {
  await loadWords();
  render(html`<${PlayersWindow} />`, /** @type {HTMLElement} */ (document.querySelector("main")));
  channel.addEventListener("message", ({ data }) => data.type !== "question" && hear(data));
  addEventListener("hashchange", () => {
    heard.value = null;
    ask();
  });
  document.addEventListener("visibilitychange", ask);
  setInterval(ask, ASK_EVERY_MS);
  ask();
}

start();
