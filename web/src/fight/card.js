/** The card: whatever the fight is waiting for. */

import { Button } from "../parts/button.js";
import { laterParts } from "../parts/later-parts.js";
import { classes, html, sideColour, useLayoutEffect, useRef } from "../ui.js";
import { t } from "../words.js";
import { ChecksCard } from "./card-checks.js";
import { DiceCard } from "./card-dice.js";
import { LeadCard } from "./card-lead.js";
import { MoveCard } from "./card-move.js";
import { PowerCard } from "./card-power.js";
import { TurnCard } from "./card-turn.js";
import { Measures } from "./measures.js";
import { useTable } from "./table.js";

/** @param {{card: Py.BeginCard}} props */
function Begin({ card }) {
  const { view, act } = useTable();
  return html`<div class="row fight-rest">
    <div>
      <h3>${t("fight.coming", { round: card.round })}</h3>
      <p class="muted small">${t(view.real_dice ? "fight.begin_by_hand" : "fight.begin_hint")}</p>
    </div>
    ${
      view.real_dice
        ? html`<${Button} kind="quiet" icon="die" class="fight-aside" onClick=${() => act({ do: "round" })}>${t("fight.roll_round")}<//>`
        : html`<${Button} icon="next" aria-keyshortcuts="R" onClick=${() => act({ do: "roll" })}>${t("fight.begin")}<//>`
    }
  </div>`;
}

/** @param {{card: Py.OverCard}} props */
function Over({ card }) {
  const { view, open } = useTable();
  const parts = laterParts.value;
  return html`<div class="row fight-rest">
    <div>
      <h3>${card.title}</h3>
      ${view.round > 0 && html`<p class="muted small">${t("fight.over", { count: view.round })}</p>`}
    </div>
    <${Button} icon="die" onClick=${() => open({ kind: "restart" })}>${t("fight.restart")}<//>
  </div>
  ${parts && html`<${parts.FightSummary} />`}`;
}

/** @param {{card: Py.SpellCard, onSeveral: () => void}} props */
function SpellEffect({ card, onSeveral }) {
  const { act } = useTable();
  return html`<header class="fight-card-head" aria-live="polite" aria-atomic="true">
      <h3><span class="fight-actor">${card.name}</span></h3>
      <p class="fight-ask">${card.ask}</p>
    </header>
    <div class="fight-buttons">
      <${Button} kind="primary" onClick=${onSeveral}>${t("fight.spell_effect")}<//>
      <${Button} icon="next" aria-keyshortcuts="R" onClick=${() => act({ do: "roll" })}>${t("fight.go_on")}<//>
    </div>`;
}

/** @type {Record<string, unknown>} */
const CARDS = {
  begin: Begin,
  over: Over,
  dice: DiceCard,
  spell: SpellEffect,
  checks: ChecksCard,
  power: PowerCard,
  move: MoveCard,
};

/** @param {{onSeveral: () => void}} props */
export function Card({ onSeveral }) {
  const { view, act } = useTable();
  const { card } = view;
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const hadFocus = element.current?.contains(document.activeElement);
  const lead = "lead" in card ? card.lead : undefined;

  // The button that was pressed may be gone, and the keyboard should not have to start from the top.
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) element.current?.focus({ preventScroll: true });
  });

  return html`<section
    ref=${element}
    class="fight-card card"
    style=${"side" in card ? sideColour(card.side) : {}}
    aria-label=${t("fight.card")}
    tabindex="-1"
  >
    ${
      view.may_end &&
      html`<div class="fight-prompt fight-end">
        <p>${t("fight.only_helpless")}</p>
        <${Button} kind="primary" onClick=${() => act({ do: "end_fight" })}>${t("fight.end")}<//>
      </div>`
    }
    ${
      lead
        ? html`<${LeadCard} key=${`${view.round} ${"who" in card && card.who} ${lead.name} ${lead.among}`} card=${card} />`
        : html`<${CARDS[card.kind] ?? TurnCard} card=${card} onSeveral=${onSeveral} />`
    }
  </section>`;
}

const LATEST_LINES = 2;
const REMINDERS = 3;
/** For a view that was stored by an earlier release, whose prompts list none. */
const MORALE_CHOICES = ["roll", "hold", "flee", "surrender"];

/**
 * The end of the last tap, for a screen too small to show the log. A group's turn is told by its sum,
 * and a note for the referee has a prompt of its own.
 * @param {Py.LogLine[]} lines
 */
function inBrief(lines) {
  const ends = lines.filter(
    ({ type, fold, reminder }, at) =>
      type !== "round" && !(reminder && !fold) && (!fold || fold.id !== lines[at + 1]?.fold?.id),
  );
  const told = ends.slice(-LATEST_LINES).flatMap((line) => line.fold?.rows.flat() ?? line);
  return told.map(({ text }) => text).join(" ");
}

/**
 * What the last tap led to: a note to act on, a spell that needs its effect, or a test of morale. They block nothing.
 * The distance and the width are here when they are called out: at contact, and during an approach.
 * @param {{latest: Py.LogLine[], onSeveral: () => void}} props
 */
export function Prompts({ latest, onSeveral }) {
  const { view, act } = useTable();
  // Play stops for each spell, unless the app was asked to play a whole round or to tick it off.
  const spells = latest.filter((line) => line.cast && !view.over && view.card.kind !== "spell");
  const brief = inBrief(latest.filter((line) => line.fold || !spells.includes(line)));
  const reminders = new Set(latest.filter((line) => line.reminder).map((line) => line.text));
  const isApproaching = view.strip && !view.over && (view.round === 0 || Boolean(view.distance));
  return html`<div class="fight-prompts" aria-live="polite">
    <p class=${classes("fight-latest", latest.some((line) => line.fold) && "summed")} aria-hidden="true" data-text=${brief}></p>
    ${isApproaching && html`<div class=${classes("fight-measures", view.round > 0 && view.under_way && "mid-round")}><${Measures} strip=${view.strip} /></div>`}
    ${
      view.change &&
      html`<div class="fight-prompt" role="status">
        <p>${view.change.text}</p>
        ${view.change.dropped && html`<p class="fight-dropped">${view.change.dropped}</p>`}
      </div>`
    }
    ${
      reminders.size > 0 &&
      html`<div class="fight-prompt" role="note">${[...reminders].slice(-REMINDERS).map((text) => html`<p>${text}</p>`)}</div>`
    }
    ${
      spells.length > 0 &&
      html`<div class="fight-prompt">
        <p>${spells.map((line) => line.text).join(" ")}</p>
        <${Button} onClick=${onSeveral}>${t("fight.spell_effect")}<//>
      </div>`
    }
    ${view.lost_spells?.map(
      (
        /** @type {Py.LostSpell} */ { who, text },
      ) => html`<div key=${`spell ${who}`} class="fight-prompt" role="group" aria-label=${text}>
        <p>${text}</p>
        <${Button} onClick=${() => act({ do: "restore_spell", who })}>${t("fight.power.allow")}<//>
      </div>`,
    )}
    ${view.morale.map(
      ({
        side,
        text,
        choices = MORALE_CHOICES,
        ...whose
      }) => html`<div key=${text} class="fight-prompt" role="group" aria-label=${text}>
        <p>${text}</p>
        ${choices.map(
          (choice) =>
            html`<${Button} onClick=${() => act({ do: "morale", side, ...whose, choice })}>${t(`fight.morale.${choice}`)}<//>`,
        )}
      </div>`,
    )}
  </div>`;
}
