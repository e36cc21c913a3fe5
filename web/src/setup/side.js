/** A side: its name, its combatants and the ways to add more. */

import { freeName, identity, withField } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { fieldOf, isOn } from "../encounter/form-data.js";
import { Button } from "../parts/button.js";
import { MenuButton } from "../parts/menu-button.js";
import { AddCreatures } from "../paste/add.js";
import { html, sideColour, useId, useState } from "../ui.js";
import { t } from "../words.js";
import { Combatant } from "./combatant.js";
import { AS_TYPED, Fields, Flag, ProblemText, StrayProblems, validity, withText } from "./fields.js";
import { useForm } from "./form.js";

/** @param {{side: Py.WrittenSide, index: number, onRules?: (rules: Py.WrittenRules) => unknown}} props */
export function Side({ side, index, onRules }) {
  const form = useForm();
  const [more, setMore] = useState(false);
  const problemId = useId();
  const { encounter } = form;
  const combatants = side.combatants ?? [];
  const title = plainText(side.name).trim() || t("setup.side_number", { number: index + 1 });
  const nameProblem = form.problemsOf(side).name;

  /** @param {string} name */
  function rename(name) {
    const namesakes = encounter.sides.filter((each) => each.name === side.name);
    const ambushing =
      encounter.meeting === "ambush" && encounter.ambusher === side.name && namesakes.length === 1;
    form.set(side, "name", name);
    if (ambushing) form.change(encounter, (current) => withField(current, "ambusher", name));
  }

  /** @param {Py.WrittenCombatant[]} added */
  function add(added) {
    form.insert(
      side,
      "combatants",
      added.map((combatant) => structuredClone(combatant)),
    );
  }

  const actions = () => [
    {
      icon: more ? "up" : "fold",
      label: t(more ? "setup.fewer" : form.rules.ground ? "setup.more_side_on_ground" : "setup.more_side"),
      run: () => setMore(!more),
    },
    ...form.listActions(encounter, "sides", side, { name: freeName(title, encounter.sides) }),
  ];

  return html`<div class="setup-side" style=${sideColour(index)} role="group" aria-label=${title}>
    <div class="setup-side-head">
      <input
        class="input setup-side-name"
        ...${AS_TYPED}
        ...${validity(problemId, nameProblem)}
        aria-label=${t("field.side.name")}
        placeholder=${t("field.side.name")}
        value=${plainText(side.name)}
        onInput=${withText(rename)}
      />
      <div class="row">
        <${Flag} kind="side" record=${side} field=${fieldOf("side", "players")} />
        <${MenuButton} label=${t("setup.actions_for", { name: title })} title=${title} actions=${actions} />
      </div>
    </div>
    <div class="setup-side-fields">
      <${ProblemText} id=${problemId} problem=${nameProblem} />
      <${Fields} kind="side" record=${side} more=${more} except=${["name", "players"]} />
      ${more && html`<p class="field-help">${t("setup.side_help")}</p>`}
      <${StrayProblems} kind="side" record=${side} />
    </div>
    ${combatants.map((combatant) => html`<${Combatant} key=${identity(combatant)} side=${side} combatant=${combatant} />`)}
    ${
      combatants.length === 0 &&
      html`<div class="row setup-nobody">
        <p class="empty">${t(isOn(side.players) ? "setup.no_players" : "setup.no_combatants")}</p>
      </div>`
    }
    <div class="setup-add">
      <${Button} icon="add" onClick=${() => form.addBlank(side, "combatants", isOn(side.players) ? {} : { attacks: [{}] })}>
        ${t("setup.add_combatant")}
      <//>
      <div class="setup-add-more"><${AddCreatures} encounter=${encounter} side=${index} onAdd=${add} onRules=${onRules} /></div>
    </div>
  </div>`;
}
