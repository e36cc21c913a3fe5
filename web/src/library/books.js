/** Putting whole files of creatures into the library, with progress and a summary. */
import { Button } from "../parts/button.js";
import { Notice } from "../parts/notice.js";
import { putCreatures } from "../store/creatures.js";
import { html, signal } from "../ui.js";
import { t } from "../words.js";
import { Remarks } from "./card.js";
import { readFiles } from "./reading.js";
import { BOOK, storedShelves } from "./shelves.js";

/** @typedef {import("../store/creatures.js").Creature} Creature */
/** @typedef {import("./reading.js").Remark} Remark */
/** @typedef {{book: string, added: number, known: number, flagged: number, remarks: Remark[]}} Summary */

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
    const stem = files[0].name.replace(/(?<=.)\.\w+$/, "");
    const book = files.length === 1 && creatures.length > 1 ? stem : t(`library.book_of.${source}`);
    summary.value = { ...(await store(book, creatures)), book, remarks };
  } finally {
    progress.value = null;
  }
}

/**
 * Nothing is overwritten, and a creature that the book already holds is not added again.
 * @param {string} book
 * @param {Creature[]} creatures
 */
async function store(book, creatures) {
  const known = new Set(
    (await storedShelves()).get(BOOK + book)?.map((each) => JSON.stringify(each.combatant)),
  );
  const fresh = [];
  for (const creature of creatures) {
    const text = JSON.stringify(creature.combatant);
    if (!known.has(text)) fresh.push({ ...creature, book });
    known.add(text);
  }
  if (fresh.length) await putCreatures(fresh);
  const flagged = fresh.filter(({ remarks }) => remarks?.some(({ kind }) => kind !== "unplayed")).length;
  return { added: fresh.length, known: creatures.length - fresh.length, flagged };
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
  const { book, added, known, flagged, remarks } = summary.value;
  const lines = [
    added ? t("library.added", { count: added, book }) : t("library.added_none"),
    known && t("library.known", { count: known }),
    flagged && t("library.flagged", { count: flagged }),
  ];
  const dismiss = () => {
    summary.value = null;
  };
  return html`<div key="summary" ref=${reveal}><${Notice} kind=${added || known ? undefined : "error"} onDismiss=${dismiss}>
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
