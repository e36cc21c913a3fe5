/** Printing an encounter as a sheet, in place of whatever is on screen. */
import { engine } from "../engine/client.js";
import { html, render } from "../ui.js";
import { Sheet } from "./view.js";

/** In points. A sheet that fits at none of them takes more pages, at the first. */
const TYPE_SIZES = [10, 9.5, 9, 8.5, 8, 7.5, 7];
const SIZE_WHEN_SHORTENED = 8;
/** In characters. Rather than keep less of a creature's text, the sheet takes more pages and keeps it all. */
const LEAST_TEXT = 200;
/** What Letter leaves between the margins, less a little for the printer, over what A4 leaves across. */
const PAGE_SHAPE = 250 / 186;

/** Takes the last sheet off the page. */
let putAway = () => {};

/**
 * Rejects, with a message for the referee, if the encounter has a mistake in it.
 * @param {{encounter: Py.WrittenEncounter, seed: number, notes?: string}} subject
 *   `notes` are printed after the encounter's own. It needs no party.
 */
export async function printSheet({ encounter, seed, notes }) {
  const contents = await engine.call("sheet.contents", { encounter, seed, notes });
  putAway();
  const paper = Object.assign(document.createElement("div"), { className: "paper" });
  document.body.append(paper);
  layOut(contents, paper);
  document.documentElement.classList.add("on-paper");

  putAway = () => {
    removeEventListener("afterprint", putAway);
    document.documentElement.classList.remove("on-paper");
    render(null, paper);
    paper.remove();
  };
  // Safari's `print` returns before the page is laid out for paper.
  addEventListener("afterprint", putAway);
  window.print();
}

/**
 * On one page if it can be: first in smaller type, and then with as much of the books' text as there is room for.
 * @param {Py.PrintedSheet} contents
 * @param {HTMLElement} paper
 */
function layOut(contents, paper) {
  /** @type {(size: number, most: number) => boolean} */
  const fits = (size, most) => {
    render(html`<${Sheet} ...${contents} most=${most} />`, paper);
    paper.style.fontSize = `${size}pt`;
    return paper.scrollHeight <= paper.offsetWidth * PAGE_SHAPE;
  };
  const lengths = contents.sides.flatMap((side) => side.entries.map((entry) => entry.book_text.length));
  if (TYPE_SIZES.some((size) => fits(size, Infinity))) return;
  const size = TYPE_SIZES.find((each) => each <= SIZE_WHEN_SHORTENED && fits(each, LEAST_TEXT));
  if (!size) return void fits(TYPE_SIZES[0], Infinity);
  let [fitting, tooLong] = [LEAST_TEXT, Math.max(...lengths) + 1];
  while (tooLong - fitting > 1) {
    const middle = Math.floor((fitting + tooLong) / 2);
    if (fits(size, middle)) fitting = middle;
    else tooLong = middle;
  }
  fits(size, fitting);
}
