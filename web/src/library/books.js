/** Putting whole files of creatures into the library, with progress and a summary. */

import { Button } from "../parts/button.js";
import { Notice } from "../parts/notice.js";
import { toastError } from "../parts/toasts.js";
import { listEveryCreature, putCreatures, sortAgainst } from "../store/creatures.js";
import { html, signal } from "../ui.js";
import { t } from "../words.js";
import { Remarks } from "./card.js";
import { readFiles } from "./reading.js";

/** @typedef {import("../store/creatures.js").Creature} Creature */
/** @typedef {import("./reading.js").Remark} Remark */
/** @typedef {{book: string, added: number, replaced: Creature[], known: number, flagged: number, remarks: Remark[]}} Summary */

const REMARKS_SHOWN = 5;

/** These outlast the dialog, so that closing it loses neither the work nor the summary. */
export const progress = signal(/** @type {{done: number, total?: number} | null} */ (null));
export const summary = signal(/** @type {Summary | null} */ (null));
let reading = new AbortController();

/**
 * One file is a book of its own name. Several are one book, named after the tool that wrote them.
 * @param {File[]} files
 */
export async function addBook(files) {
  if (progress.value || !files.length) return;
  reading = new AbortController();
  summary.value = null;
  progress.value = { done: 0 };
  try {
    const show = (/** @type {number} */ done, /** @type {number} */ total) => {
      if (progress.value) progress.value = { done, total };
    };
    const parts = await readFiles(files, show, reading.signal);
    if (reading.signal.aborted) return;
    const creatures = parts.flatMap((part) => part.creatures);
    const remarks = parts.flatMap((part) => part.remarks);
    const source = parts.find((part) => part.source)?.source ?? "other";
    // A browser saves a second download of "Bog.xml" as "Bog (1).xml".
    const stem = files[0].name.replace(/(?<=.)( ?\(\d\d?\))?\.\w+$/, "");
    const book = files.length === 1 && creatures.length > 1 ? stem : t(`library.book_of.${source}`);
    summary.value = { ...(await store(book, creatures)), book, remarks };
  } finally {
    progress.value = null;
  }
}

/**
 * A book that is added again is brought up to date. It keeps any creature that the file no longer has.
 * @param {string} book
 * @param {Creature[]} creatures
 */
async function store(book, creatures) {
  const shelf = (await listEveryCreature()).filter((record) => record.book === book);
  const distinct = new Map(creatures.map((each) => [JSON.stringify(each.combatant), { ...each, book }]));
  const { added, updated, replaced } = sortAgainst(shelf, [...distinct.values()]);
  const fresh = [...added, ...updated];
  if (fresh.length) await putCreatures(fresh);
  const flagged = fresh.filter(({ remarks }) => remarks?.some(({ kind }) => kind !== "unplayed")).length;
  return { added: added.length, replaced, known: creatures.length - fresh.length, flagged };
}

/** The button is in the dialog's foot, and the list may have been scrolled far down. @param {Element | null} element */
function reveal(element) {
  element?.scrollIntoView({ block: "nearest" });
}

export function BookStatus() {
  if (progress.value) {
    const { done, total } = progress.value;
    return html`<div class="row library-progress" ref=${reveal}>
      <label class="grow">
        <span class="small">${total ? t("library.progress", { done, total }) : t("library.opening")}</span>
        ${total ? html`<progress value=${done} max=${total} />` : html`<progress key="waiting" />`}
      </label>
      <${Button} onClick=${() => reading.abort()}>${t("library.stop")}<//>
    </div>`;
  }
  if (!summary.value) return null;
  const { book, added, replaced, known, flagged, remarks } = summary.value;
  const lines = [
    added ? t("library.added", { count: added, book }) : !replaced.length && t("library.added_none"),
    replaced.length && t("library.updated", { count: replaced.length }),
    known && t("library.known", { count: known }),
    flagged && t("library.flagged", { count: flagged }),
  ];
  const dismiss = () => {
    summary.value = null;
  };
  const keepOld = () => putCreatures(replaced).then(dismiss, toastError);
  const actions = replaced.length > 0 && html`<${Button} onClick=${keepOld}>${t("library.keep_old")}<//>`;
  return html`<div key="summary" ref=${reveal}><${Notice} kind=${added || known || actions ? undefined : "error"} actions=${actions} onDismiss=${dismiss}>
    <p>${lines.filter(Boolean).join(" ")}</p>
    <${Remarks} remarks=${remarks.slice(0, REMARKS_SHOWN)} />
    ${
      remarks.length > REMARKS_SHOWN &&
      html`<details class="fold">
        <summary>${t("library.more_remarks", { count: remarks.length - REMARKS_SHOWN })}</summary>
        <${Remarks} remarks=${remarks.slice(REMARKS_SHOWN)} />
      </details>`
    }
  <//></div>`;
}
