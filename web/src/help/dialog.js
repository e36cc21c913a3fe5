/** Help: the manual, as the build made it from docs/. */
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { Notice } from "../parts/notice.js";
import { classes, html, signal, useLayoutEffect, useRef, useState } from "../ui.js";
import { language, t } from "../words.js";
import { followed, showHelp } from "./link.js";

/** @typedef {{name: string, title: string, sections: {anchor: string, title: string, tag: string}[], html: string}} Page */
/** @typedef {{place: string, scrolled?: number}} Visit */

const manual = signal(/** @type {Page[] | "failed" | null} */ (null));

async function loadManual() {
  if (Array.isArray(manual.value)) return;
  manual.value = null;
  manual.value = await fetch("data/help.json")
    .then((response) => response.json())
    .catch(() => "failed");
}

/** @param {{pages: Page[], page: Page}} props */
function Contents({ pages, page }) {
  /** @param {Page["sections"][number]} section */
  const section = ({ anchor, title, tag }) =>
    html`<li class=${tag}><a href=${`?help=${page.name}/${anchor}`}>${title}</a></li>`;
  return html`<nav class="help-contents" aria-label=${t("manual.contents")}>
    <ul lang="en">
      ${pages.map(
        (each) => html`<li key=${each.name}>
          <a href=${`?help=${each.name}`} aria-current=${each === page ? "page" : undefined}>${each.title}</a>
          ${each === page && html`<ul>${each.sections.map(section)}</ul>`}
        </li>`,
      )}
    </ul>
  </nav>`;
}

/**
 * Bring what was asked for into view, mark it, and let the keyboard go on from there.
 * @param {HTMLElement} article
 * @param {Visit} visit
 */
function arrive(article, { place, scrolled }) {
  const anchor = place.split("/")[1] ?? "";
  const found = article.querySelector(`[data-anchor~="${CSS.escape(anchor)}"]`);
  article.querySelector(".sought")?.classList.remove("sought");
  found?.classList.add("sought");
  found?.setAttribute("tabindex", "-1");
  (found instanceof HTMLElement ? found : article).focus({ preventScroll: true });
  if (found && scrolled === undefined) found.scrollIntoView();
  else article.scrollTop = scrolled ?? 0;
}

/** @param {{pages: Page[], start: string}} props */
function Reader({ pages, start }) {
  const [trail, setTrail] = useState(/** @type {Visit[]} */ ([{ place: start }]));
  // A phone has room for either the contents or the page.
  const [choosing, setChoosing] = useState(false);
  const article = useRef(/** @type {HTMLElement | null} */ (null));
  const visit = trail[trail.length - 1];
  const page = pages.find(({ name }) => name === visit.place.split("/")[0]) ?? pages[0];

  // By the next frame the dialog is open and can scroll, and nothing has been painted.
  useLayoutEffect(
    () => void requestAnimationFrame(() => article.current && arrive(article.current, visit)),
    [visit],
  );

  /** @param {MouseEvent} event */
  function follow(event) {
    const place = followed(event);
    if (place === null) return;
    setTrail([...trail.slice(0, -1), { ...visit, scrolled: article.current?.scrollTop }, { place }]);
    setChoosing(false);
  }

  function goBack() {
    setTrail(trail.slice(0, -1));
    setChoosing(false);
  }

  return html`<div class=${classes("help-reader", choosing && "choosing")} onClick=${follow}>
    <div class="help-tools">
      <${Button} kind="quiet" icon="undo" disabled=${trail.length === 1} onClick=${goBack}>${t("manual.back")}<//>
      <${Button} kind="quiet" icon="menu" class="help-choose" aria-expanded=${choosing} onClick=${() => setChoosing(!choosing)}>
        ${t("manual.contents")}
      <//>
    </div>
    ${language.value !== "en" && html`<${Notice}>${t("manual.in_english")}<//>`}
    <${Contents} pages=${pages} page=${page} />
    <article ref=${article} class="help-page" lang="en" tabindex="0" aria-label=${page.title}
      dangerouslySetInnerHTML=${{ __html: page.html }} />
  </div>`;
}

/** @param {{place: string}} props */
export function HelpDialog({ place }) {
  const pages = manual.value;

  useLayoutEffect(() => void loadManual(), []);

  function body() {
    if (Array.isArray(pages)) return html`<${Reader} pages=${pages} start=${place} />`;
    if (!pages) return html`<p class="empty" role="status">${t("manual.opening")}</p>`;
    const retry = html`<${Button} onClick=${loadManual}>${t("app.try_again")}<//>`;
    return html`<${Notice} kind="error" actions=${retry}>${t("manual.missing")}<//>`;
  }

  return html`<${Dialog} title=${t("manual.title")} class="help" onClose=${() => showHelp(null)}>${body()}<//>`;
}
