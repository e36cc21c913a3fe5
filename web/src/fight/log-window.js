/** Which lines of a long log are drawn: those near the screen. Empty space of about their height stands for the rest. */
import { useEffect, useLayoutEffect, useRef, useState } from "../ui.js";

/** @typedef {Py.PlainLine & Partial<Py.LogLine> & {n: number}} Shown The players' lines have no reasons. */

/**
 * A log, of which only a part may be at hand. Each line has its number, `n`.
 * @typedef {object} Lines
 * @property {number} count
 * @property {(first: number, end: number) => Shown[]} within those at hand, with no gap
 * @property {(first: number, end: number) => Promise<unknown>} [fetch] brings the others, in a new `Lines`
 */

/**
 * A line, and how far below the top of the pane it is. With no offset it comes just below its headings.
 * @typedef {{line: number, offset?: number} | "end"} Place
 */

/** Most fights are shorter than this, and are drawn whole. */
const SPAN = 240;
/** The drawn part moves by this many lines, so that few taps move it. */
const STRIDE = 40;
export const LINE_PX = 48;
/** Room for the round's and the phase's heading above a line that is scrolled to. */
const HEADINGS_PX = 72;
/** @type {Record<string, "start" | "end">} */
const JUMPS = { Home: "start", End: "end" };
/** @type {Record<string, "start" | "end">} With the Command key held. */
const MAC_JUMPS = { ArrowUp: "start", ArrowDown: "end" };

/**
 * The first line to draw, so that a place is about in the middle.
 * @param {Place} place
 * @param {number} count
 */
function firstFor(place, count) {
  const latest = Math.ceil((count - SPAN) / STRIDE);
  const strides = place === "end" ? latest : Math.floor((place.line - SPAN / 2) / STRIDE) + 1;
  return Math.max(0, Math.min(latest, strides)) * STRIDE;
}

/** @param {HTMLElement} pane */
function entriesOf(pane) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (pane.querySelectorAll("[data-line]"))];
}

/**
 * @param {HTMLElement} pane
 * @param {Element} element
 */
function offsetIn(pane, element) {
  return element.getBoundingClientRect().top - pane.getBoundingClientRect().top;
}

/**
 * @param {HTMLElement} pane
 * @param {number} count
 * @returns {Place}
 */
function placeOf(pane, count) {
  const below = pane.scrollHeight - pane.scrollTop;
  if (below - pane.clientHeight < 2) return "end";
  const entries = entriesOf(pane);
  const entry = entries.find((each) => offsetIn(pane, each) >= 0);
  if (!entry) return { line: Math.max(0, count - Math.ceil(below / LINE_PX)), offset: 0 };
  const offset = offsetIn(pane, entry);
  const inSight = entry !== entries[0] || offset < pane.clientHeight;
  return inSight
    ? { line: Number(entry.dataset.line), offset }
    : { line: Math.floor(pane.scrollTop / LINE_PX) };
}

/**
 * @param {HTMLElement} pane
 * @param {Place} place
 * @param {Shown[]} drawn
 */
function scrollTo(pane, place, drawn) {
  if (place !== "end" && place.line < (drawn[0]?.n ?? Number.POSITIVE_INFINITY)) {
    pane.scrollTop = place.line * LINE_PX;
    return;
  }
  const entry = place !== "end" && entriesOf(pane).find((each) => Number(each.dataset.line) >= place.line);
  if (!entry) pane.scrollTop = pane.scrollHeight;
  else if (place.line === 0 && !place.offset) pane.scrollTop = 0;
  else pane.scrollTop += offsetIn(pane, entry) - (place.offset ?? roomForHeadings(entry));
}

/**
 * The first line of a round needs less, and the last round's heading would show in the gap.
 * @param {HTMLElement} entry
 */
function roomForHeadings(entry) {
  const round = /** @type {HTMLElement} */ (entry.closest(".fight-round"));
  return Math.min(HEADINGS_PX, offsetIn(round, entry));
}

/**
 * Have the lines from `first` to `end` brought. While some are on their way, only the latest wish is kept.
 * @param {Lines} log
 * @param {number} first
 * @param {number} end
 * @param {boolean} lacking
 */
function useFetching(log, first, end, lacking) {
  const [busy, setBusy] = useState(false);
  const failed = useRef(/** @type {Lines | null} */ (null));
  useEffect(() => {
    if (!lacking || busy || failed.current === log || !log.fetch) return;
    setBusy(true);
    log
      .fetch(first, end)
      .catch(() => {
        // The workspace reports a fight that cannot be opened. Asking again can wait for the next step.
        failed.current = log;
      })
      .then(() => setBusy(false));
  }, [log, first, end, lacking, busy]);
}

/**
 * The lines to draw in a scrolling pane. It shows the newest; or, if more came than fit, the first of them.
 * @param {{current: HTMLElement | null}} element
 * @param {Lines} log
 * @param {boolean} whole all of it, as for printing
 */
export function useLogWindow(element, log, whole) {
  const { count } = log;
  const [, redraw] = useState({});
  const now = useRef({ count, place: /** @type {Place} */ ("end"), first: firstFor("end", count) }).current;
  if (count !== now.count) {
    now.place = count > now.count ? { line: now.count } : "end";
    now.count = count;
    now.first = firstFor(now.place, count);
  }
  const [first, end] = whole ? [0, count] : [now.first, Math.min(count, now.first + SPAN)];
  const lines = log.within(first, end);
  const lacking = lines.length < end - first;
  useFetching(log, first, end, lacking);

  // The pane changes shape as the card does, and as a tablet is turned.
  useLayoutEffect(() => {
    const pane = element.current;
    if (!pane) return;
    const keepPlace = () => scrollTo(pane, now.place, lines);
    const shape = new ResizeObserver(keepPlace);
    keepPlace();
    shape.observe(pane);
    return () => shape.disconnect();
  }, [count, lines[0]?.n, lines.length, lines.at(-1)?.text]);

  function onScroll() {
    if (!element.current) return;
    now.place = placeOf(element.current, count);
    const wanted = firstFor(now.place, count);
    // Each move stops the glide of a flick on iOS, so it is put off until an edge is near.
    const atLimit = wanted === 0 || wanted === firstFor("end", count);
    if (wanted === now.first || (Math.abs(wanted - now.first) <= STRIDE && !atLimit)) return;
    now.first = wanted;
    redraw({});
  }

  /**
   * A browser glides to either end of the pane, and drawing other lines on the way would stop the glide short.
   * So these keys jump.
   * @param {KeyboardEvent} event
   */
  function onKeyDown(event) {
    const place = JUMPS[event.key] ?? (event.metaKey ? MAC_JUMPS[event.key] : undefined);
    if (!place || !element.current || event.shiftKey || event.altKey) return;
    event.preventDefault();
    element.current.scrollTop = place === "start" ? 0 : element.current.scrollHeight;
  }

  const above = lines[0]?.n ?? count;
  return { lines, above, below: count - above - lines.length, lacking, onScroll, onKeyDown };
}
