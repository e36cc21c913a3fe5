/** The turn of one who cannot attack from where it stands: the card leads with closing, charging or waiting. */
import { Button } from "../parts/button.js";
import { dotted } from "../parts/direction.js";
import { html } from "../ui.js";
import { t } from "../words.js";
import { Modifiers, PowerChips } from "./abilities.js";
import { Foot } from "./card-foot.js";
import { RollGroup, TargetChips } from "./card-turn.js";
import { FighterChips } from "./chips.js";
import { useTable } from "./table.js";

/** @param {{card: Py.MoveCard}} props */
export function CarryOn({ card: { may_carry_on, side } }) {
  const { act } = useTable();
  if (!may_carry_on) return null;
  return html`<${Button} aria-keyshortcuts="C" onClick=${() => act({ do: "carry_on", side })}>${t("fight.carry_on")}<//>`;
}

/** @param {{card: Py.MoveCard}} props */
export function MoveCard({ card }) {
  const { act } = useTable();
  const { who, key, movement, foes = [] } = card;
  /** @param {number} id */
  const goFor = (id) => act({ do: "order", who, order: { do: movement, targets: [id] } });
  /** @param {number} target */
  const strike = (target) => act({ do: "target", who, target });
  return html`<header class="fight-card-head" aria-live="polite" aria-atomic="true">
      <h3><bdi class="fight-actor">${card.name}</bdi></h3>
      <p class="fight-facts">${dotted([...card.facts, card.together ? t("fight.simultaneous") : ""].filter(Boolean))}</p>
    </header>
    <${Button} kind="primary" aria-keyshortcuts="R" onClick=${() => act({ do: "roll", key })}>${card.label}<//>
    ${
      (card.may_carry_on || card.group) &&
      html`<div class="fight-buttons">
        <${CarryOn} card=${card} />
        <${RollGroup} card=${card} kind="quiet" />
      </div>`
    }
    ${
      movement === "wait"
        ? html`<${TargetChips} key=${who} foes=${foes} onPick=${strike} />`
        : foes.length > 1 &&
          html`<${FighterChips} label=${t("fight.toward")} fighters=${foes} onPick=${goFor} />`
    }
    <${Modifiers} who=${who} stances=${card.stances} />
    <${PowerChips} who=${who} powers=${card.powers ?? []} />
    <${Foot} card=${card} />`;
}
