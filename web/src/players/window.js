/**
 * The players' window: a page of its own, with no Python and no store. Its address either names the referee's
 * tab and fight, which it then follows, or is a link for players, which holds all that it shows.
 */

import { Board, titleOf } from "../fight/players-board.js";
import { Notice } from "../parts/notice.js";
import { LinkedBoard, readPlayersLink } from "../share/players-link.js";
import { html, render, signal } from "../ui.js";
import { LANGUAGES, language, loadWords, showLanguage, t } from "../words.js";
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

/** @param {{seen?: Py.PlayersView | null, children?: import("../ui.js").Children}} props */
function Page({ seen, children }) {
  document.title = t("fight.players");
  return html`<h1 class="visually-hidden">${t("fight.players")}</h1><h2>${titleOf(seen)}</h2>${children}`;
}

function Following() {
  const seen = heard.value?.seen;
  const without = heard.value
    ? html`<p class="empty">${t("fight.players_no_fight")}</p>`
    : html`<${Notice} kind="warning">${t("fight.out_of_touch")}<//>`;
  return html`<${Page} seen=${seen}>${seen ? html`<${Board} key=${heard.value?.fight} seen=${seen} />` : without}<//>`;
}

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const isLink = () => location.hash.startsWith("#rc");

async function showLink() {
  const link = await readPlayersLink(location.hash);
  await (link && Object.hasOwn(LANGUAGES, link.lang) ? showLanguage(link.lang) : loadWords());
  render(html`<${Page} seen=${link?.view}><${LinkedBoard} link=${link} /><//>`, main);
  addEventListener("hashchange", () => location.reload());
}

async function follow() {
  await loadWords();
  render(html`<${Following} />`, main);
  channel.addEventListener("message", ({ data }) => data.type !== "question" && hear(data));
  addEventListener("hashchange", () => {
    if (isLink()) return location.reload();
    heard.value = null;
    ask();
  });
  document.addEventListener("visibilitychange", ask);
  setInterval(ask, ASK_EVERY_MS);
  ask();
}

if (isLink()) showLink();
else follow();
