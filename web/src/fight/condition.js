/** Making a condition: a name, any numbers, and a duration, which applies it. */
import { Button } from "../parts/button.js";
import { Check, Chip } from "../parts/choices.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Picker, Stepper, TextBox } from "./inputs.js";
import { everyone, range, useAsked, useTable } from "./table.js";

const NUMBERS = ["hit", "damage", "ac", "hp"];

/** @param {{onRule: (command: object) => void}} props */
export function ConditionForm({ onRule }) {
  const { view } = useTable();
  const known = useAsked("fight.conditions") ?? [];
  const [all, setAll] = useState(false);
  const [condition, setCondition] = useState(
    /** @type {{name: string} & Record<string, unknown>} */ ({ name: "" }),
  );
  /** @param {object} changes */
  const change = (changes) => setCondition({ ...condition, ...changes });
  const blank = !condition.name.trim() && !condition.helpless && !NUMBERS.some((key) => condition[key]);
  const anchor = everyone(view).find(({ id }) => id === condition.anchor);

  /**
   * @param {string} label
   * @param {object} duration
   */
  const lasting = (label, duration) =>
    html`<${Button} disabled=${blank} onClick=${() => onRule({ do: "condition", ...condition, ...duration })}>${label}<//>`;

  /**
   * The long list folds again, to bring the durations into view.
   * @param {string} name
   */
  function pick(name) {
    change({ name });
    setAll(false);
  }

  const chosen = known.find(({ title }) => title === condition.name);
  return html`<div class="fight-chips fight-known" role="group" aria-label=${t("fight.condition.name")}>
      ${known
        .filter((each) => all || each.at_hand || each === chosen)
        .map(
          ({ title: name }) =>
            html`<${Chip} key=${name} class="chip fight-named" pressed=${condition.name === name} onClick=${() => pick(name)}><span>${name}</span><//>`,
        )}
      ${known.length > 0 && html`<${Button} kind="quiet" aria-expanded=${all} onClick=${() => setAll(!all)}>${t(all ? "fight.condition.fewer" : "fight.condition.others")}<//>`}
    </div>
    <p class="fight-does muted small" aria-live="polite">${chosen?.does}</p>
    <${TextBox} label=${t("fight.condition.name")} value=${condition.name} onChange=${(/** @type {string} */ name) => change({ name })} />
    <details class="fold">
      <summary>${t("fight.condition.effects")}</summary>
      <div class="fight-fields">
        ${NUMBERS.map(
          (key) => html`<${Stepper} label=${t(`fight.condition.${key}`)} value=${condition[key] ?? 0}
            onChange=${(/** @type {number} */ value) => change({ [key]: value })} />`,
        )}
        <${Check} label=${t("fight.condition.helpless")} checked=${Boolean(condition.helpless)}
          onChange=${(/** @type {boolean} */ helpless) => change({ helpless })} />
        <${Check} label=${t("fight.condition.secret")} checked=${Boolean(condition.secret)}
          onChange=${(/** @type {boolean} */ secret) => change({ secret })} />
        <${Picker}
          label=${t("fight.condition.anchor")}
          value=${condition.anchor}
          options=${[[undefined, t("fight.condition.own")], ...everyone(view).map(({ id, name }) => [id, name])]}
          onChange=${(/** @type {number} */ id) => change({ anchor: id })}
        />
      </div>
    </details>
    <div class="fight-buttons" role="group" aria-label=${t("fight.condition.lasts")}>
      <span class="fight-label whole-line" aria-hidden="true">${t("fight.condition.lasts")}</span>
      ${[...range(1, 6), 10].map((rounds) =>
        lasting(t("fight.condition.rounds", { count: rounds }), { rounds, edge: anchor ? "start" : "round" }),
      )}
      ${lasting(t("fight.condition.open"), {})}
      ${["start", "end"].map((edge) => lasting(t(`fight.condition.${edge}`), { edge }))}
    </div>`;
}
