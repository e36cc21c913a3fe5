/** The players' view, over the whole screen or in a window of its own. Python leaves the secrets out. */
import { Dialog } from "../parts/dialog.js";
import { html, render, sideColour, useLayoutEffect } from "../ui.js";
import { t } from "../words.js";
import { Log } from "./log.js";
import { Ribbon } from "./ribbon.js";
import { TileFace, tileClass } from "./roster.js";
import { useAsked } from "./table.js";

/** @typedef {import("../store/shapes.js").Json} Json */

/** @param {{seen: Json}} props */
function Board({ seen }) {
  return html`<div class="fight-players">
    <${Ribbon} phases=${seen.ribbon} />
    <section class="fight-roster" aria-label=${t("fight.roster")} tabindex="0">
      ${seen.sides.map(
        (
          /** @type {Json} */ side,
        ) => html`<div key=${side.id} class="fight-side" style=${sideColour(side.id)}>
          <div class="fight-side-head"><h3>${side.name}</h3></div>
          <div class="fight-tiles">
            ${side.fighters.map(
              (/** @type {Json} */ fighter) =>
                html`<div class=${tileClass(fighter)}><${TileFace} fighter=${fighter} /></div>`,
            )}
          </div>
        </div>`,
      )}
    </section>
    <${Log} lines=${seen.lines} />
  </div>`;
}

/** @param {Json | null} seen */
const titleOf = (seen) => (seen?.round ? t("fight.round", { round: seen.round }) : t("fight.players"));

/** @param {{onClose: () => void}} props */
export function PlayersDialog({ onClose }) {
  const seen = useAsked("fight.players");
  return html`<${Dialog} title=${titleOf(seen)} class="fight-whole-screen" onClose=${onClose}>
    ${seen && html`<${Board} seen=${seen} />`}
  <//>`;
}

/** It outlasts the fight view, so that a look at the odds does not close it. */
let second = /** @type {Window | null} */ (null);

/** Opens the second window, or takes back the one left by a reload. False if the browser refuses. */
export function openSecondWindow() {
  second = window.open("", "roundcaller-players", "popup,width=1024,height=768");
  if (!second) return false;
  const { document: page, CSSStyleSheet: Sheet } = /** @type {Window & typeof globalThis} */ (second);
  // The rules are copied rather than linked, so that it needs no network.
  const styles = new Sheet();
  styles.replaceSync(
    [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join(""),
  );
  page.adoptedStyleSheets = [styles];
  page.title = t("fight.players");
  page.documentElement.lang = document.documentElement.lang;
  page.body.replaceChildren(Object.assign(page.createElement("main"), { className: "fight-window" }));
  return true;
}

export function hasSecondWindow() {
  return second !== null && !second.closed;
}

/** Keeps the second window up to date. */
export function SecondWindow() {
  const seen = useAsked("fight.players");
  useLayoutEffect(() => {
    const main = hasSecondWindow() && second?.document.querySelector("main");
    if (main && seen) render(html`<h2>${titleOf(seen)}</h2><${Board} seen=${seen} />`, main);
  });
  return null;
}
