/** The game that a paste was read as, which the referee can change. */
import { formData } from "../encounter/form-data.js";
import { html, useId } from "../ui.js";
import { t } from "../words.js";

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
