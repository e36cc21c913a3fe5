/** The log, by round and phase. A line opens to say why it is there. */
import { RuleLink } from "../help/link.js";
import { Button } from "../parts/button.js";
import { Icon } from "../parts/icon.js";
import { Component, classes, createContext, html, sideColour, useContext, useRef, useState } from "../ui.js";
import { hasWords, t } from "../words.js";
import { LINE_PX, useLogWindow } from "./log-window.js";

/** @typedef {(lines: Py.LogLine[]) => void} OnChange */

/** On paper nothing is folded away. */
const Printing = createContext(false);

/** These read as part of the line that caused them. */
const OUTCOMES = [
  ...["stun", "down", "touch", "power", "spared", "condition", "condition_ends"],
  ...["loss", "restored", "slain", "vigour", "gets_up"],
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
 * @param {Py.LogLine[]} lines
 */
function entries(lines) {
  /** @type {Py.LogLine[][]} */
  const found = [];
  /** @type {Map<number | null, Py.LogLine[]>} */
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

/** @param {Py.LogLine} line */
const colourOf = ({ side }) => (side === undefined ? undefined : sideColour(side));

function Changed() {
  return html`<span class="badge warning">${t("change.mark")}</span> `;
}

/** @param {{lines: (Py.Sentence & Partial<Py.LogLine>)[]}} props */
function Sentences({ lines: [line, ...outcomes] }) {
  return html`<span class=${classes("fight-sentence", line.type, line.result, line.reminder && "reminder")}>
      ${[line, ...outcomes].some(({ changed }) => changed) && html`<${Changed} />`}
      ${line.by_referee && html`<span class="badge">${t("fight.by_referee")}</span> `}${line.text}
      ${outcomes.map(({ text, type }) => html` <em class=${type}>${text}</em>`)}
    </span>${" "}
    ${line.working && html`<span class="fight-working">${line.working}</span>`}`;
}

/** The reasons for the last line in view would open below it. @param {Element | null} element */
const reveal = (element) => void requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));

/** @param {{lines: Py.LogLine[], onChange?: OnChange}} props */
function Reasons({ lines, onChange }) {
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
    ${onChange && lines.some((line) => "event" in line) && html`<${Button} icon="edit" onClick=${() => onChange(lines)}>${t("change.title")}<//>`}
  </div>`;
}

/** @param {{lines: Py.LogLine[], onChange?: OnChange}} props */
function Entry({ lines, onChange }) {
  const [open, setOpen] = useState(false);
  const style = colourOf(lines[0]);
  if (!lines[0].why)
    return html`<p class="fight-entry plain" data-line=${lines[0].n} style=${style}><${Sentences} lines=${lines} /></p>`;
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const toggle = (event) => setOpen(event.currentTarget.open);
  return html`<details class="fight-entry" data-line=${lines[0].n} style=${style} onToggle=${toggle}>
    <summary><span class="grow"><${Sentences} lines=${lines} /></span><${Icon} name="info" /></summary>
    ${open && html`<${Reasons} lines=${lines} onChange=${onChange} />`}
  </details>`;
}

/**
 * A part of the log that is drawn again only when its lines change.
 * @extends {Component<{lines: Py.LogLine[], draw: () => unknown}>}
 */
class Passage extends Component {
  /** @param {{lines: Py.LogLine[]}} next */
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
 * @param {Py.LogLine[][]} found
 * @param {unknown} Part
 * @param {OnChange} [onChange]
 */
function passages(found, Part, onChange) {
  return found.map((lines, index) => {
    const draw = () => html`<${Part} lines=${lines} onChange=${onChange} />`;
    const key = index === 0 && Part !== Entry ? "first" : lines[0].n;
    return html`<${Passage} key=${key} lines=${lines} draw=${draw} />`;
  });
}

/** @param {{lines: Py.LogLine[], onChange?: OnChange}} props */
function Entries({ lines, onChange }) {
  return passages(entries(lines), Entry, onChange);
}

/**
 * A group's turn as Python has summed it up, with its lines beneath it on a tap.
 * @param {{lines: Py.LogLine[], onChange?: OnChange}} props
 */
function Fold({ lines, onChange }) {
  const [open, setOpen] = useState(false);
  const whole = useContext(Printing);
  const [{ fold, n }] = lines;
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const toggle = (event) => whole || setOpen(event.currentTarget.open);
  return html`<details class="fight-entry fight-fold" data-line=${n} style=${colourOf(lines[0])} open=${open || whole} onToggle=${toggle}>
    <summary>
      <span class="grow">${fold?.changed && html`<${Changed} />`}${fold?.rows.map((row) => html`<${Sentences} lines=${row} />`)}</span>
      <${Icon} name="fold" />
    </summary>
    ${(open || whole) && html`<div class="fight-folded"><${Entries} lines=${lines} onChange=${onChange} /></div>`}
  </details>`;
}

/** @param {{lines: Py.LogLine[], onChange?: OnChange}} props */
function Beat({ lines, onChange }) {
  const drawn = runs(lines, (line) => line.fold?.id).map(
    (run, index) =>
      html`<${run[0].fold ? Fold : Entries} key=${run[0].fold?.id ?? `run ${index}`} lines=${run} onChange=${onChange} />`,
  );
  if (!lines.some((line) => line.together)) return drawn;
  return html`<div class="fight-together"><p class="fight-label">${t("fight.together")}</p>${drawn}</div>`;
}

/** @param {{lines: Py.LogLine[], onChange?: OnChange}} props */
function Phase({ lines, onChange }) {
  const name = `fight.phase.${lines[0].phase}`;
  const beats = runs(lines, ({ fold, beat }) => (fold && !fold.together ? `fold ${fold.id}` : beat));
  return html`${hasWords(name) && html`<h4 class="fight-phase">${t(name)}</h4>`}${passages(beats, Beat, onChange)}`;
}

/** @param {{lines: Py.LogLine[], onChange?: OnChange}} props */
function Round({ lines, onChange }) {
  const { round } = lines[0];
  const shown = lines.filter((line) => line.type !== "round");
  const phases = runs(shown, (line) => line.phase);
  return html`<section class="fight-round">
    <h3>${round ? t("fight.round", { round }) : t("fight.before")}</h3>
    ${passages(phases, Phase, onChange)}
  </section>`;
}

/** @param {{lines: number}} props */
function Undrawn({ lines }) {
  if (lines === 0) return null;
  return html`<div class="fight-undrawn" style=${{ height: `${lines * LINE_PX}px` }} data-text=${t("fight.log_cut", { count: lines })} />`;
}

/** @param {{log: import("./log-window.js").Lines, whole?: boolean, onChange?: OnChange}} props */
export function Log({ log, whole = false, onChange }) {
  const element = useRef(null);
  const { lines, above, below, lacking, onScroll, onKeyDown } = useLogWindow(element, log, whole);
  const rounds = runs(/** @type {Py.LogLine[]} */ (lines), (line) => line.round);
  // Lines that are drawn because they were scrolled to are not news.
  return html`<div ref=${element} class="fight-log" role="log" aria-label=${t("fight.log")} tabindex="0"
      aria-live=${below ? "off" : undefined} aria-busy=${lacking} onScroll=${onScroll} onKeyDown=${onKeyDown}>
    ${log.count === 0 && html`<p class="empty">${t("fight.log_empty")}</p>`}
    <${Undrawn} lines=${above} />
    <${Printing.Provider} value=${whole}>${passages(rounds, Round, onChange)}<//>
    <${Undrawn} lines=${below} />
  </div>`;
}
