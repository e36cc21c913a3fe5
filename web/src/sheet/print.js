/** Printing an encounter as a sheet, in place of whatever is on screen. */
import { engine } from "../engine/client.js";
import { html, render } from "../ui.js";
import { Sheet } from "./view.js";

/** In points. A sheet that fits at none of them takes more pages, at the first. */
const TYPE_SIZES = [10, 9.5, 9, 8.5, 8, 7.5, 7];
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
  render(html`<${Sheet} ...${contents} />`, paper);
  if (!TYPE_SIZES.some((size) => fitsAt(size, paper))) fitsAt(TYPE_SIZES[0], paper);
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
 * @param {number} size
 * @param {HTMLElement} paper
 */
function fitsAt(size, paper) {
  paper.style.fontSize = `${size}pt`;
  return paper.scrollHeight <= paper.offsetWidth * PAGE_SHAPE;
}
