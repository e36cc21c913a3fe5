/** The log, by round and phase. A line opens to say why it is there. */
import { RuleLink } from "../help/link.js";
import { Button } from "../parts/button.js";
import { Icon } from "../parts/icon.js";
import { Component, classes, createContext, html, sideColour, useContext, useRef, useState } from "../ui.js";
import { hasWords, t } from "../words.js";
import { LINE_PX, useLogWindow } from "./log-window.js";

/** @typedef {import("../store/shapes.js").Json} Json */
/** @typedef {(line: Json) => void} Amend */

/** On paper nothing is folded away. */
const Printing = createContext(false);

/** These read as part of the line that caused them. */
const OUTCOMES = [
  ...["stun", "down", "touch", "power", "spared", "condition", "condition_ends"],
  ...["loss", "slain", "vigour", "gets_up"],
];
/** When several roll at once, all the rolls are logged before what comes of any. */
const ROLLS = ["save", "manoeuvre", "turn_undead"];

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
 * Each line with the outcomes that follow from it at once. Those who fall as a simultaneous beat ends stand apart.
 * @param {Json[]} lines
 */
function entries(lines) {
  /** @type {Json[][]} */
  const found = [];
  /** @type {Map<number, Json[]>} */
  const entryOf = new Map();
  for (const line of lines) {
    const cause = OUTCOMES.includes(line.type) ? entryOf.get(line.because) : undefined;
    const follows =
      cause && (cause === found.at(-1) || (line.type === "condition" && ROLLS.includes(cause[0].type)));
    const entry = follows ? cause : [];
    if (!follows) found.push(entry);
    entry.push(line);
    entryOf.set(line.id, entry);
  }
  return found;
}

/** @param {{lines: Json[]}} props */
function Sentences({ lines: [line, ...outcomes] }) {
  return html`<span class=${classes("fight-sentence", line.type, line.result, line.reminder && "reminder")}>
      ${line.by_referee && html`<span class="badge">${t("fight.by_referee")}</span> `}${line.text}
      ${outcomes.map(({ text, type }) => html` <em class=${type}>${text}</em>`)}
    </span>${" "}
    ${line.working && html`<span class="fight-working">${line.working}</span>`}`;
}

/** The reasons for the last line in view would open below it. @param {Element | null} element */
const reveal = (element) => void requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));

/** @param {{lines: Json[], onAmend?: Amend}} props */
function Reasons({ lines, onAmend }) {
  return html`<div ref=${reveal} class="fight-why">
    <ul>
      ${lines.slice(1).map(({ working }) => working && html`<li>${working}</li>`)}
      ${[...new Map(lines.flatMap((line) => line.why).map((why) => [why.text, why])).values()].map(
        ({ see, text, ruling }) => html`<li class="help-reason">
            <span>${text}${ruling && html` <span class="badge warning">${t("fight.ruling")}</span>`}</span>
            ${see && html`<${RuleLink} rule=${see} />`}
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
    return html`<p class="fight-entry plain" data-line=${lines[0].n} style=${style}><${Sentences} lines=${lines} /></p>`;
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const toggle = (event) => setOpen(event.currentTarget.open);
  return html`<details class="fight-entry" data-line=${lines[0].n} style=${style} onToggle=${toggle}>
    <summary><span class="grow"><${Sentences} lines=${lines} /></span><${Icon} name="info" /></summary>
    ${open && html`<${Reasons} lines=${lines} onAmend=${onAmend} />`}
  </details>`;
}

/**
 * A part of the log that is drawn again only when its lines change.
 * @extends {Component<{lines: Json[], draw: () => unknown}>}
 */
class Passage extends Component {
  /** @param {{lines: Json[]}} next */
  shouldComponentUpdate(next) {
    const { lines } = this.props;
    return lines.length !== next.lines.length || lines.at(-1) !== next.lines.at(-1);
  }

  render() {
    return /** @type {import("../ui.js").Children} */ (this.props.draw());
  }
}

/**
 * Each run of lines as a passage. The first may be cut short at its top, and is the same passage still.
 * @param {Json[][]} found
 * @param {unknown} Part
 * @param {Amend} [onAmend]
 */
function passages(found, Part, onAmend) {
  return found.map((lines, index) => {
    const draw = () => html`<${Part} lines=${lines} onAmend=${onAmend} />`;
    const key = index === 0 && Part !== Entry ? "first" : lines[0].n;
    return html`<${Passage} key=${key} lines=${lines} draw=${draw} />`;
  });
}

/** @param {{lines: Json[], onAmend?: Amend}} props */
function Entries({ lines, onAmend }) {
  return passages(entries(lines), Entry, onAmend);
}

/**
 * A group's turn as Python has summed it up, with its lines beneath it on a tap.
 * @param {{lines: Json[], onAmend?: Amend}} props
 */
function Fold({ lines, onAmend }) {
  const [open, setOpen] = useState(false);
  const whole = useContext(Printing);
  const [{ fold, n, side }] = lines;
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const toggle = (event) => whole || setOpen(event.currentTarget.open);
  return html`<details class="fight-entry fight-fold" data-line=${n} style=${sideColour(side)} open=${open || whole} onToggle=${toggle}>
    <summary>
      <span class="grow">${fold.rows.map((/** @type {Json[]} */ row) => html`<${Sentences} lines=${row} />`)}</span>
      <${Icon} name="fold" />
    </summary>
    ${(open || whole) && html`<div class="fight-folded"><${Entries} lines=${lines} onAmend=${onAmend} /></div>`}
  </details>`;
}

/** @param {{lines: Json[], onAmend?: Amend}} props */
function Beat({ lines, onAmend }) {
  const drawn = runs(lines, (line) => line.fold?.id).map(
    (run, index) =>
      html`<${run[0].fold ? Fold : Entries} key=${run[0].fold?.id ?? `run ${index}`} lines=${run} onAmend=${onAmend} />`,
  );
  if (!lines.some((line) => line.together)) return drawn;
  return html`<div class="fight-together"><p class="fight-label">${t("fight.together")}</p>${drawn}</div>`;
}

/** @param {{lines: Json[], onAmend?: Amend}} props */
function Phase({ lines, onAmend }) {
  const name = `fight.phase.${lines[0].phase}`;
  const beats = runs(lines, ({ fold, beat }) => (fold && !fold.together ? `fold ${fold.id}` : beat));
  return html`${hasWords(name) && html`<h4 class="fight-phase">${t(name)}</h4>`}${passages(beats, Beat, onAmend)}`;
}

/** @param {{lines: Json[], onAmend?: Amend}} props */
function Round({ lines, onAmend }) {
  const { round } = lines[0];
  const told = lines.filter((line) => line.type !== "round");
  const phases = runs(told, (line) => line.phase);
  return html`<section class="fight-round">
    <h3>${round ? t("fight.round", { round }) : t("fight.before")}</h3>
    ${passages(phases, Phase, onAmend)}
  </section>`;
}

/** @param {{lines: number}} props */
function Undrawn({ lines }) {
  if (lines === 0) return null;
  return html`<div class="fight-undrawn" style=${{ height: `${lines * LINE_PX}px` }} data-text=${t("fight.log_cut", { count: lines })} />`;
}

/** @param {{log: import("./log-window.js").Lines, whole?: boolean, onAmend?: Amend}} props */
export function Log({ log, whole = false, onAmend }) {
  const element = useRef(null);
  const { lines, above, below, lacking, onScroll, onKeyDown } = useLogWindow(element, log, whole);
  const rounds = runs(lines, (line) => line.round);
  // Lines that are drawn because they were scrolled to are not news.
  return html`<div ref=${element} class="fight-log" role="log" aria-label=${t("fight.log")} tabindex="0"
      aria-live=${below ? "off" : undefined} aria-busy=${lacking} onScroll=${onScroll} onKeyDown=${onKeyDown}>
    ${log.count === 0 && html`<p class="empty">${t("fight.log_empty")}</p>`}
    <${Undrawn} lines=${above} />
    <${Printing.Provider} value=${whole}>${passages(rounds, Round, onAmend)}<//>
    <${Undrawn} lines=${below} />
  </div>`;
}
