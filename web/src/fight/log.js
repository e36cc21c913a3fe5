/** The log, by round and phase. A line opens to say why it is there. */
import { Button } from "../parts/button.js";
import { Icon } from "../parts/icon.js";
import { Component, classes, html, sideColour, useEffect, useLayoutEffect, useRef, useState } from "../ui.js";
import { hasWords, t } from "../words.js";

/** @typedef {import("../store/shapes.js").Json} Json */
/** @typedef {(line: Json) => void} Amend */

/** These read as the outcome of the line before them. */
const OUTCOMES = ["stun", "down", "touch"];
/** Older rounds are laid out only when scrolled to, so that a long fight costs no more a tap. */
const RECENT_ROUNDS = 20;
/** The first picture lays out only the rounds in sight, and does not yet draw the older ones at all. */
const FIRST_ROUNDS = 1;
/** Room for the round's and the phase's heading above a line that is scrolled to. */
const HEADINGS_PX = 72;

/**
 * Neighbours that have the same key, in runs.
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => unknown} keyOf
 */
function runs(items, keyOf) {
  /** @type {T[][]} */
  const found = [];
  /** @type {unknown} */
  let last;
  items.forEach((item, index) => {
    const key = keyOf(item, index);
    if (index === 0 || key !== last) found.push([]);
    found[found.length - 1].push(item);
    last = key;
  });
  return found;
}

/**
 * Each line with the outcomes that follow it. Those who fall as a simultaneous beat ends stand apart.
 * @param {Json[]} lines
 */
function entries(lines) {
  let entry = 0;
  /** @type {number | undefined} */
  let target;
  return runs(lines, (line) => {
    if (!OUTCOMES.includes(line.type) || (line.type === "down" && line.actor !== target)) {
      entry += 1;
      target = line.target;
    }
    return entry;
  });
}

/** @param {{lines: Json[]}} props */
function Sentences({ lines: [line, ...outcomes] }) {
  return html`<span class=${classes("fight-sentence", line.type, line.result)}>
      ${line.by_referee && html`<span class="badge">${t("fight.by_referee")}</span> `}${line.text}
      ${outcomes.map(({ text, type }) => html` <em class=${type}>${text}</em>`)}
    </span>${" "}
    ${line.working && html`<span class="fight-working">${line.working}</span>`}`;
}

/** @param {{lines: Json[], onAmend?: Amend}} props */
function Reasons({ lines, onAmend }) {
  return html`<div class="fight-why">
    <ul>
      ${lines.slice(1).map(({ working }) => working && html`<li>${working}</li>`)}
      ${lines
        .flatMap((line) => line.why)
        .map(
          ({ rule, text, ruling }) => html`<li>
            ${text} ${rule && html`<span class="fight-rule">${rule}</span>`}
            ${ruling && html` <span class="badge warning">${t("fight.ruling")}</span>`}
          </li>`,
        )}
    </ul>
    ${"event" in lines[0] && html`<${Button} icon="edit" onClick=${() => onAmend?.(lines[0])}>${t("fight.amend")}<//>`}
  </div>`;
}

/** @param {{lines: Json[], onAmend?: Amend}} props */
function Entry({ lines, onAmend }) {
  const [open, setOpen] = useState(false);
  const style = "side" in lines[0] ? sideColour(lines[0].side) : undefined;
  if (!lines[0].why)
    return html`<p class="fight-entry plain" style=${style}><${Sentences} lines=${lines} /></p>`;
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const toggle = (event) => setOpen(event.currentTarget.open);
  return html`<details class="fight-entry" style=${style} onToggle=${toggle}>
    <summary><span class="grow"><${Sentences} lines=${lines} /></span><${Icon} name="info" /></summary>
    ${open && html`<${Reasons} lines=${lines} onAmend=${onAmend} />`}
  </details>`;
}

/**
 * A part of the log that is drawn again only when its lines change.
 * @extends {Component<{lines: Json[], old?: boolean, draw: () => unknown}>}
 */
class Passage extends Component {
  /** @param {{lines: Json[], old?: boolean}} next */
  shouldComponentUpdate(next) {
    const { lines, old } = this.props;
    return old !== next.old || lines.length !== next.lines.length || lines.at(-1) !== next.lines.at(-1);
  }

  render() {
    return /** @type {import("../ui.js").Children} */ (this.props.draw());
  }
}

/** @param {{lines: Json[], onAmend?: Amend}} props */
function Beat({ lines, onAmend }) {
  const drawn = entries(lines).map(
    (entry) =>
      html`<${Passage} lines=${entry} draw=${() => html`<${Entry} lines=${entry} onAmend=${onAmend} />`} />`,
  );
  if (!lines.some((line) => line.together)) return drawn;
  return html`<div class="fight-together"><p class="fight-label">${t("fight.together")}</p>${drawn}</div>`;
}

/** @param {{lines: Json[], old: boolean, onAmend?: Amend}} props */
function Round({ lines, old, onAmend }) {
  const { round } = lines[0];
  const told = lines.filter((line) => line.type !== "round");
  return html`<section class=${classes("fight-round", old && "old")}>
    <h3>${round ? t("fight.round", { round }) : t("fight.before")}</h3>
    ${runs(told, (line) => line.phase).map((phase) => {
      const name = `fight.phase.${phase[0].phase}`;
      return html`${hasWords(name) && html`<h4 class="fight-phase">${t(name)}</h4>`}
      ${runs(phase, (line) => line.beat).map(
        (beat) =>
          html`<${Passage} lines=${beat} draw=${() => html`<${Beat} lines=${beat} onAmend=${onAmend} />`} />`,
      )}`;
    })}
  </section>`;
}

/**
 * Show the newest lines; or, if more came than fit, the first of them.
 * @param {{current: HTMLElement | null}} element
 * @param {Json[]} lines
 * @param {boolean} whole The rest of the log arrives above the first picture, and is not news.
 */
function useFollowing(element, lines, whole) {
  const drawn = useRef(/** @type {number | null} */ (null));
  useLayoutEffect(() => {
    const log = element.current;
    if (!log) return;
    const all = log.getElementsByClassName("fight-entry");
    const firstNew = drawn.current === null ? undefined : all[drawn.current];
    if (!firstNew) log.scrollTop = log.scrollHeight;
    else
      log.scrollTop += firstNew.getBoundingClientRect().top - log.getBoundingClientRect().top - HEADINGS_PX;
    drawn.current = whole ? all.length : null;
  }, [lines.length, lines.at(-1)?.text, whole]);
}

/** @param {{lines: Json[], onAmend?: Amend}} props */
export function Log({ lines, onAmend }) {
  const element = useRef(null);
  const [whole, setWhole] = useState(false);
  useEffect(() => void requestAnimationFrame(() => setWhole(true)), []);
  useFollowing(element, lines, whole);
  const rounds = runs(lines, (line) => line.round).slice(whole ? 0 : -RECENT_ROUNDS);
  return html`<div ref=${element} class="fight-log" role="log" aria-label=${t("fight.log")} tabindex="0">
      ${rounds.length === 0 && html`<p class="empty">${t("fight.log_empty")}</p>`}
      ${rounds.map((round, index) => {
        const old = index < rounds.length - (whole ? RECENT_ROUNDS : FIRST_ROUNDS);
        const draw = () => html`<${Round} lines=${round} old=${old} onAmend=${onAmend} />`;
        return html`<${Passage} key=${round[0].round} lines=${round} old=${old} draw=${draw} />`;
      })}
  </div>`;
}
