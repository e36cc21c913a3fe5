/** The game that a paste was read as, which the referee can change. */
import { formData } from "../encounter/form-data.js";
import { Button } from "../parts/button.js";
import { Notice } from "../parts/notice.js";
import { html, useId } from "../ui.js";
import { t } from "../words.js";

/** @typedef {(rules: Py.WrittenRules) => unknown} OnRules changes the encounter's rules; given only while it is empty */

/** @param {{game: string, onRules: OnRules}} props `game` is the pasted creatures', and not the encounter's */
export function RulesOffer({ game, onRules }) {
  const change = html`<${Button} onClick=${() => onRules({ preset: formData.plain_presets[game] })}>
    ${t(`paste.change_to.${game}`)}
  <//>`;
  return html`<${Notice} kind="warning" actions=${change}>${t(`paste.other_game.${game}`)}<//>`;
}

/** @param {{game: string, onChange: (game: string) => void}} props `game` is empty where the creatures differ */
export function GameChoice({ game, onChange }) {
  const games = formData.fields.combatant.find(({ key }) => key === "game")?.choices ?? [];
  const choose = (/** @type {{currentTarget: HTMLSelectElement}} */ event) =>
    onChange(event.currentTarget.value);
  const id = useId();
  return html`<div class="field paste-game">
    <label class="field-label" for=${id}>${t("paste.game")}</label>
    <select id=${id} class="input" value=${game} onChange=${choose}>
      <option value="">${t("paste.game_of_each")}</option>
      ${games.map((each) => html`<option value=${each}>${t(`choice.game.${each}`)}</option>`)}
    </select>
  </div>`;
}
