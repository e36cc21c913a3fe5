/** The fight's small dialogs. */
import { Button } from "../parts/button.js";
import { Check, Chip, Segmented } from "../parts/choices.js";
import { Dialog } from "../parts/dialog.js";
import { AddCreatures } from "../paste/add.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Picker, TextBox } from "./inputs.js";
import { Grid } from "./pads.js";
import { range, useTable } from "./table.js";

/** @typedef {{onClose: () => void}} Closing */

/**
 * Make a ruling, and close.
 * @param {() => void} onClose
 */
function useRule(onClose) {
  const { act } = useTable();
  return (/** @type {object} */ command) => {
    act(command);
    onClose();
  };
}

/** @param {Closing & {side: number}} props */
export function ReinforceDialog({ side: first, onClose }) {
  const { view, send } = useTable();
  const [side, setSide] = useState(first);
  const [round, setRound] = useState(0);
  const [hidden, setHidden] = useState(false);
  const [name, setName] = useState(t("fight.newcomers"));
  const [ally, setAlly] = useState(/** @type {number | undefined} */ (undefined));
  const isNew = side === view.sides.length;
  const sides = [...view.sides.map((each) => each.name), t("fight.new_side")].map((label, value) => ({
    value,
    label,
  }));
  const allies = view.sides.map((each) => [each.id, t("fight.beside", each)]);
  const encounter = {
    rules: view.rules,
    sides: sides.map(({ label }) => ({ name: label })),
  };
  /** @param {Py.WrittenCombatant[]} combatants */
  const add = (combatants) =>
    send({
      do: "reinforce",
      ...(isNew ? { new_side: name, ally } : { side }),
      combatants: hidden ? combatants.map((each) => ({ ...each, hidden })) : combatants,
      round: round || undefined,
    }).then(onClose);
  return html`<${Dialog} title=${t("fight.reinforce")} class="fight-dialog" onClose=${onClose}>
    <div class="stack">
      <${Segmented} label=${t("fight.side")} options=${sides} value=${side} onChange=${setSide} />
      ${
        isNew &&
        html`<div class="fight-fields">
          <${TextBox} label=${t("fight.new_side_name")} value=${name} onChange=${setName} />
          <${Picker} label=${t("fight.fights_for")} value=${ally} options=${[[undefined, t("fight.against_all")], ...allies]} onChange=${setAlly} />
        </div>`
      }
      <div class="fight-chips" role="group" aria-label=${t("fight.arrive")}>
        <span class="fight-label" aria-hidden="true">${t("fight.arrive")}</span>
        ${[0, ...range(Math.max(2, view.round + 1), 4)].map(
          (each) => html`<${Chip} pressed=${each === round} onClick=${() => setRound(each)}>
            ${each ? t("fight.round", { round: each }) : t("fight.at_once")}
          <//>`,
        )}
      </div>
      <${Check} label=${t("fight.arrive_hidden")} checked=${hidden} onChange=${setHidden} />
      <${AddCreatures} encounter=${encounter} side=${side} onAdd=${add} />
    </div>
  <//>`;
}

/** @param {Closing & {side: number}} props */
export function InitiativeDialog({ side, onClose }) {
  const rule = useRule(onClose);
  const label = t("fight.die_of", { name: useTable().view.sides[side].name });
  return html`<${Dialog} title=${t("fight.new_initiative")} onClose=${onClose}>
    <div class="stack">
      <p>${label}</p>
      <${Grid} label=${label} count=${6} onPick=${(/** @type {number} */ die) => rule({ do: "initiative", side, die })} />
      <${Button} icon="die" onClick=${() => rule({ do: "initiative", side })}>${t("fight.roll_for_me")}<//>
    </div>
  <//>`;
}

/**
 * @param {() => void} run
 * @returns {(event: Event) => void}
 */
const submitting = (run) => (event) => {
  event.preventDefault();
  run();
};

/** @param {Closing} props */
export function NoteDialog({ onClose }) {
  const rule = useRule(onClose);
  const [text, setText] = useState("");
  return html`<${Dialog} title=${t("fight.add_note")} onClose=${onClose}>
    <form class="stack" onSubmit=${submitting(() => rule({ do: "note", text }))}>
      <${TextBox} label=${t("fight.note")} value=${text} onChange=${setText} autofocus />
      <${Button} kind="primary" type="submit" disabled=${!text.trim()}>${t("fight.add_note")}<//>
    </form>
  <//>`;
}

/** @param {Closing & {seed: number, restart: (seed: number | null) => void}} props */
export function RestartDialog({ seed, restart, onClose }) {
  const [text, setText] = useState(String(seed));
  const typed = text.normalize("NFKC").trim();
  const valid = /^\d+$/.test(typed) && Number.isSafeInteger(Number(typed));
  /** @param {number | null} chosen */
  function again(chosen) {
    onClose();
    restart(chosen);
  }
  return html`<${Dialog} title=${t("fight.restart")} onClose=${onClose}>
    <form class="stack" onSubmit=${submitting(() => valid && again(Number(typed)))}>
      <p class="muted">${t("fight.restart_hint")}</p>
      <${Button} kind="primary" icon="die" onClick=${() => again(null)}>${t("fight.new_seed")}<//>
      <details class="fold">
        <summary>${t("fight.same_dice")}</summary>
        <div class="stack">
          <${TextBox} label=${t("fight.seed_label")} value=${text} onChange=${setText} inputmode="numeric" aria-invalid=${!valid} />
          ${!valid && html`<p class="field-error" role="alert">${t("fight.bad_seed")}</p>`}
          <p class="muted small">${t("fight.seed_hint")}</p>
          <${Button} type="submit" disabled=${!valid}>${t("fight.this_seed")}<//>
        </div>
      </details>
    </form>
  <//>`;
}

const KEYS = {
  "0–9, Enter": "number",
  M: "miss",
  H: "hit",
  "P, F": "save",
  U: "use",
  A: "attack",
  R: "roll",
  G: "group",
  C: "carry_on",
  N: "round",
  S: "several",
  D: "roller",
  "Ctrl+Z": "undo",
  "Ctrl+Shift+Z": "redo",
};

/** @param {Closing} props */
export function KeysDialog({ onClose }) {
  const { strip } = useTable().view;
  const rows = Object.entries(KEYS).filter(([, does]) => strip || does !== "carry_on");
  return html`<${Dialog} title=${t("fight.keys")} onClose=${onClose}>
    <table class="table">
      <tbody>
        ${rows.map(
          ([keys, does]) =>
            html`<tr><th scope="row"><kbd>${keys}</kbd></th><td>${t(`fight.keys.${does}`)}</td></tr>`,
        )}
      </tbody>
    </table>
  <//>`;
}
