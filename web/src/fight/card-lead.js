/** The turn of one who is likelier to use a power than to attack or move. Python says which, and on whom. */
import { Button } from "../parts/button.js";
import { dotted } from "../parts/direction.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { GivesUp, Modifiers, PowerChips } from "./abilities.js";
import { Foot } from "./card-foot.js";
import { CarryOn } from "./card-move.js";
import { PowerHead, Targets, Use } from "./card-power.js";
import { Notes, RollGroup } from "./card-turn.js";
import { useTable } from "./table.js";

/**
 * What the fight is asking for. A plain miss or hit is still called from here.
 * @param {{card: Py.D20Card | Py.MoveCard}} props
 */
function Otherwise({ card }) {
  const { act } = useTable();
  const { key, who } = card;
  if (card.kind === "move") {
    return html`<${Button} aria-keyshortcuts="A" onClick=${() => act({ do: "roll", key })}>${card.label}<//>
      <${CarryOn} card=${card} />`;
  }
  /** @param {string} verdict */
  const call = (verdict) => act({ do: "answer", key, verdict });
  const attack = () => act({ do: "order", who, order: { do: "attack" } });
  return html`<${Button} class="fight-attack" aria-keyshortcuts="A" onClick=${attack}>
      ${t("fight.power.attack")}${" "}
      <small>${dotted([card.target?.name ?? "", ...card.facts].filter(Boolean))}</small>
    <//>
    ${
      card.kind === "d20" &&
      html`<${Button} aria-keyshortcuts="M" onClick=${() => call("miss")}>${t("fight.verdict.miss")}<//>
        <${Button} aria-keyshortcuts="H" onClick=${() => call("hit")}>${t("fight.verdict.hit")}<//>`
    }`;
}

/** @param {{card: (Py.D20Card | Py.MoveCard) & {lead: Py.PowerOption}}} props */
export function LeadCard({ card }) {
  const { act } = useTable();
  const { who, lead: power, powers = [] } = card;
  const [changed, setChanged] = useState(/** @type {number[] | null} */ (null));
  const [givesUp, setGivesUp] = useState(/** @type {string | undefined} */ (undefined));
  const targets = changed ?? power.picked;
  /** @param {object} how */
  const use = (how) => act({ do: "use", who, power: power.name, gives_up: givesUp, ...how });
  return html`<${PowerHead} name=${card.name} power=${power} brief />
    <${GivesUp} power=${power} chosen=${givesUp} onChange=${setGivesUp} />
    <${Targets} power=${power} targets=${targets} onChange=${setChanged} />
    <${Use} power=${power} targets=${targets} mayRoll=${power.has_dice} onUse=${use} />
    <${PowerChips} who=${who} powers=${powers.filter(({ name }) => name !== power.name)} />
    <div class="fight-buttons fight-otherwise">
      <${Otherwise} card=${card} />
      <${RollGroup} card=${card} kind="quiet" short />
    </div>
    <${Modifiers} who=${who} stances=${card.stances} attack=${card} />
    <${Notes} card=${card} />
    <${Foot} card=${card} />`;
}
