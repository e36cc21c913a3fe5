/** Plain dice, for whatever the fight does not ask for. They are not the fight's own, and move none of those. */
import { Button } from "../parts/button.js";
import { Chip } from "../parts/choices.js";
import { Dialog } from "../parts/dialog.js";
import { newSeed } from "../parts/random.js";
import { messageOf, toastError } from "../parts/toasts.js";
import { html, signal, useState } from "../ui.js";
import { t } from "../words.js";
import { TextBox } from "./inputs.js";
import { range, useTable, withMinus } from "./table.js";

const SIDES = [4, 6, 8, 10, 12, 20, 100];
const KEPT = 5;

/** The latest first. They outlast the dialog, so that a stray tap outside it loses no roll. */
const rolls = signal(/** @type {(Py.Rolled & {noted?: boolean})[]} */ ([]));

/** @param {{onClose: () => void}} props */
export function RollerDialog({ onClose }) {
  const { ask, send } = useTable();
  const [count, setCount] = useState(1);
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");

  /** @param {string} dice */
  async function roll(dice) {
    try {
      const rolled = await ask("dice.roll", { dice, seed: newSeed() });
      rolls.value = [rolled, ...rolls.value].slice(0, KEPT);
      setProblem("");
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    roll(text);
  }

  /** @param {Py.Rolled} rolled */
  function note(rolled) {
    rolls.value = rolls.value.map((each) => (each === rolled ? { ...each, noted: true } : each));
    send({ do: "note", text: rolled.text }).catch(toastError);
  }

  return html`<${Dialog} title=${t("fight.roller")} class="fight-dialog" onClose=${onClose}>
    <div class="stack">
      <div class="fight-chips" role="group" aria-label=${t("fight.roller.count")}>
        ${range(1, 6).map((each) => html`<${Chip} pressed=${each === count} onClick=${() => setCount(each)}>${each}×<//>`)}
      </div>
      <div class="fight-grid fight-roller-dice" role="group" aria-label=${t("fight.roller.roll")}>
        ${SIDES.map((sides) => html`<button type="button" class="fight-key" onClick=${() => roll(`${count}d${sides}`)}>d${sides}</button>`)}
      </div>
      <form class="fight-roller-any" onSubmit=${submit}>
        <${TextBox} label=${t("fight.roller.any")} placeholder="8d6+2" value=${text} onChange=${setText} aria-invalid=${Boolean(problem)} />
        <${Button} type="submit" icon="die" disabled=${!text.trim()}>${t("fight.roller.roll")}<//>
      </form>
      ${problem && html`<p class="field-error" role="alert">${problem}</p>`}
      <p class="visually-hidden" role="status">${rolls.value[0]?.text}</p>
      <ul class="fight-rolls">
        ${rolls.value.map(
          (rolled) => html`<li>
            <strong>${withMinus(rolled.total)}</strong>
            <span class="grow muted small">${rolled.working}</span>
            <${Button} disabled=${rolled.noted} onClick=${() => note(rolled)}>${t(rolled.noted ? "fight.roller.noted" : "fight.roller.note")}<//>
          </li>`,
        )}
      </ul>
    </div>
  <//>`;
}
