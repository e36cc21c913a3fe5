/** "Change this line": another die or target, from which Python plays the fight again. */
import { Button } from "../parts/button.js";
import { Chip } from "../parts/choices.js";
import { Dialog } from "../parts/dialog.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { FighterChips } from "./chips.js";
import { Amount, Grid, Keypad } from "./pads.js";
import { everyone, useAsked, useTable } from "./table.js";

/** @typedef {(command: object) => void} Send */

const GRID_SIDES = 20;
/** Stands for the plain correction among the keys of a line's dice. */
const CORRECTION = "correction";

/** @param {{die: Py.LineDie, send: Send}} props */
function NewDie({ die: { event, key, kind, label, sides, die, alternatives }, send }) {
  /** @param {object} answer */
  const change = (answer) => send({ do: "amend", event, key, ...answer });
  /** @param {number} face */
  const pick = (face) => change({ die: face });
  return html`${
    kind === "damage" &&
    html`<p class="muted small">${t("change.total_hint")}</p>
      <${Amount} label=${label} onPick=${(/** @type {number} */ total) => change({ total })} />`
  }
    ${sides > GRID_SIDES && html`<${Keypad} label=${label} onPick=${pick} />`}
    ${sides > 0 && sides <= GRID_SIDES && html`<${Grid} label=${label} count=${sides} chosen=${die} onPick=${pick} />`}
    ${
      alternatives.length > 0 &&
      html`<div class="fight-buttons">
        ${alternatives.map(({ label, answer }) => html`<${Button} onClick=${() => change(answer)}>${label}<//>`)}
      </div>`
    }`;
}

/** @param {{line: Py.LogLine, send: Send}} props */
function Correction({ line, send }) {
  const { view } = useTable();
  const [target, setTarget] = useState(line.target);
  const correct = { do: "correct", event: line.id, target };
  const others = everyone(view).filter(
    ({ id, standing }) => id !== line.actor && (standing || id === line.target),
  );
  return html`<h3>${t("change.correction")}</h3>
    <p class="muted small">${t("change.correction_hint")}</p>
    <${FighterChips} label=${t("fight.target")} fighters=${others} chosen=${[target]} onPick=${setTarget} />
    <${Amount} label=${t("fight.damage")} onPick=${(/** @type {number} */ amount) => send({ ...correct, amount })} />
    ${target !== line.target && html`<${Button} kind="primary" onClick=${() => send(correct)}>${t("change.same_damage")}<//>`}`;
}

/** @param {{line: Py.LogLine, changes: Py.LineChanges, send: Send}} props */
function Changes({ line, changes: { dice, targets, note, may_correct: mayCorrect }, send }) {
  const parts = [...dice, ...(mayCorrect ? [{ key: CORRECTION, label: t("change.correction") }] : [])];
  // The damage is what is most often mistyped.
  const likeliest = dice.find(({ kind, event }) => kind === "damage" && event === line.id) ?? parts[0];
  const [chosen, setChosen] = useState(likeliest?.key);
  const die = dice.find(({ key }) => key === chosen);
  /** @param {number} target */
  const move = (target) => target !== line.target && send({ do: "amend", event: line.id, target });
  return html`${note && html`<p class="muted">${note}</p>`}
    ${
      dice.length > 0 &&
      html`<div class="fight-chips change-line-dice" role="group" aria-label=${t("change.which")}>
        ${parts.map(({ key, label }) => html`<${Chip} pressed=${key === chosen} onClick=${() => setChosen(key)}><span>${label}</span><//>`)}
      </div>`
    }
    ${die && html`<${NewDie} key=${die.key} die=${die} send=${send} />`}
    ${chosen === CORRECTION && html`<${Correction} line=${line} send=${send} />`}
    ${
      targets.length > 1 &&
      html`<${FighterChips} label=${t("change.move_to")} fighters=${targets} chosen=${[line.target]} onPick=${move} />
        <p class="muted small">${t("change.move_hint")}</p>`
    }`;
}

/** @param {{lines: Py.LogLine[], onClose: () => void}} props */
export function ChangeLineDialog({ lines, onClose }) {
  const { act } = useTable();
  const [line] = lines;
  const changes = useAsked("fight.changes", { events: lines.map(({ id }) => id) });
  /** @type {Send} */
  function send(command) {
    onClose();
    act(command);
  }
  return html`<${Dialog} title=${t("change.title")} class="fight-dialog" onClose=${onClose}>
    <div class="stack">
      <p class="serif">${line.text} <span class="muted small">${line.working}</span></p>
      ${changes && html`<${Changes} line=${line} changes=${changes} send=${send} />`}
    </div>
  <//>`;
}
