/** One combatant's moment: its die, its damage, or a choice. */
import { Button } from "../parts/button.js";
import { Chip } from "../parts/choices.js";
import { dotted } from "../parts/direction.js";
import { classes, html, useLayoutEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { Modifiers, PowerChips } from "./abilities.js";
import { Damage } from "./card-damage.js";
import { Foot } from "./card-foot.js";
import { FighterChips } from "./chips.js";
import { Amount, Grid, TotalSwitch } from "./pads.js";
import { useTable } from "./table.js";

/** @typedef {Py.D20Card | Py.DamageCard | Py.ChoiceCard} OwnCard */
/** @template [Shape=Py.D20Card] @typedef {{card: Shape, answer: (given: object) => void, children?: import("../ui.js").Children}} Asking */

/** @param {Py.D20Card} card */
const mayHitSeveral = ({ most = 1 }) => most > 1;

/**
 * @param {Py.D20Card} card
 * @param {Py.BlowVerdict} verdict
 */
function verdictLabel(card, { verdict, hits, as }) {
  if (verdict === "hit" && mayHitSeveral(card)) return t("fight.hits", { count: hits });
  return t(`fight.verdict.${as ?? verdict}`);
}

/** @param {Asking} props */
function Verdicts({ card, answer, children }) {
  // With several hits to name, "Critical" is set first; with one it is the whole answer.
  const [critical, setCritical] = useState(false);
  /** @param {Py.BlowVerdict} verdict */
  function call({ verdict, hits }) {
    setCritical(false);
    answer({ verdict: critical && verdict === "hit" ? "critical" : verdict, hits });
  }
  /** @param {Py.BlowVerdict} verdict */
  const shortcut = ({ verdict, hits }) => (verdict === "miss" ? "M" : hits === 1 ? "H" : undefined);
  return html`<div class=${classes("fight-buttons", Boolean(children) && "fight-crowded")}>
    ${card.verdicts.map(
      (verdict) =>
        html`<${Button} aria-keyshortcuts=${shortcut(verdict)} onClick=${() => call(verdict)}>${verdictLabel(card, verdict)}<//>`,
    )}
    ${
      card.may_crit &&
      html`<${Button}
        aria-pressed=${mayHitSeveral(card) ? critical : undefined}
        onClick=${() => (mayHitSeveral(card) ? setCritical(!critical) : answer({ verdict: "critical" }))}
      >${t("fight.verdict.critical")}<//>`
    }
    ${children}
  </div>`;
}

/** @param {Asking & {byTotal: boolean, setByTotal: (on: boolean) => void}} props */
function D20({ card, answer, byTotal, setByTotal, children }) {
  /** @param {number} die */
  const look = (die) => (card.faces?.[die - 1] ? "hits" : card.near?.includes(die) && "near");
  const toggle = html`<${TotalSwitch} byTotal=${byTotal} onChange=${setByTotal} />`;
  if (!card.by_numbers) return html`<${Verdicts} card=${card} answer=${answer} />`;
  return html`${
    byTotal
      ? html`<${Amount} label=${t("fight.total")} onPick=${(/** @type {number} */ total) => answer({ total })}>${toggle}<//>`
      : html`<${Grid} label=${t("fight.die")} look=${look} marks=${card.marks} onPick=${(/** @type {number} */ die) => answer({ die })}>
          ${card.verdicts.length > 0 && toggle}
        <//>`
  }
    <${Verdicts} card=${card} answer=${answer}>${children}<//>`;
}

/** @param {Asking<Py.ChoiceCard>} props */
function Choice({ card, answer }) {
  return html`<div class="fight-buttons">
    ${card.options.map(
      (/** @type {string} */ option, /** @type {number} */ choice) =>
        html`<${Button} ...${card.purpose === "strike" && { kind: "primary", "aria-keyshortcuts": "H" }} onClick=${() => answer({ choice })}>${option}<//>`,
    )}
  </div>`;
}

/** @param {{card: OwnCard | Py.MoveCard, kind?: string, short?: boolean}} props */
export function RollGroup({ card, kind, short }) {
  const { act } = useTable();
  if (!card.group) return null;
  const label = t("fight.roll_group", { name: card.group });
  return html`<${Button} kind=${kind} aria-keyshortcuts="G" aria-label=${label} onClick=${() => act({ do: "roll_group" })}>
    <span class="fight-clip">${short ? t("fight.roll_group_short") : label}</span>
  <//>`;
}

/** @param {{card: OwnCard, short: boolean}} props */
function Rolls({ card, short }) {
  const { view, act } = useTable();
  const lead = card.app_dice ? "primary" : undefined;
  const forPlayers = view.sides[card.side].players && !card.app_dice;
  return html`<${Button} kind=${card.group ? undefined : lead} icon=${short ? undefined : "die"} aria-keyshortcuts="R" onClick=${() => act({ do: "roll" })}>
      ${t("fight.roll_for_me")}
    <//>
    <${RollGroup} card=${card} kind=${forPlayers ? "quiet" : lead} short=${short} />`;
}

/**
 * The referee's own notes on the attacker and its target.
 * @param {{card: OwnCard | Py.MoveCard}} props
 */
export function Notes({ card: { notes = [] } }) {
  return notes.map(({ name, text }) => html`<p class="fight-note"><bdi>${name}</bdi> ${text}</p>`);
}

const FEW_FOES = 6;

/**
 * In a crowd, those out of reach are behind one more tap.
 * @param {{foes: Py.FoeChip[], chosen?: number[], label?: string, onPick: (id: number) => void,
 *   children?: import("../ui.js").Children}} props
 */
export function TargetChips({ foes, chosen, label = t("fight.target"), onPick, children }) {
  const [showsAll, setShowsAll] = useState(false);
  const near = foes.filter(({ id, obstacle }) => !obstacle || chosen?.includes(id));
  const folded = showsAll || foes.length <= FEW_FOES ? 0 : foes.length - near.length;
  return html`<${FighterChips} label=${label} fighters=${folded > 1 ? near : foes} chosen=${chosen} onPick=${onPick}>
    ${folded > 1 && html`<${Chip} onClick=${() => setShowsAll(true)}>${t("fight.more_targets", { count: folded })}<//>`}
    ${children}
  <//>`;
}

/** @type {Record<string, unknown>} */
const QUESTIONS = { d20: D20, damage: Damage, choice: Choice };

/** @param {{card: OwnCard}} props */
export function TurnCard({ card }) {
  const { act } = useTable();
  const { who, target, foes = [], later = [] } = card;
  const asking = `${who} ${card.kind}`;
  const [byTotal, setByTotal] = useState(false);
  useLayoutEffect(() => setByTotal(false), [asking]);
  const { facts, bands } = (byTotal && card.by_total) || { facts: card.facts };
  /** @param {object} given */
  const answer = (given) => act({ do: "answer", key: card.key, ...given });
  const attacking = ["attack", "strike"].includes(card.purpose) && "also_up" in card;
  // Among many targets, the verdicts and the app's dice share a row.
  const crowded = card.kind === "d20" && card.by_numbers && foes.length > FEW_FOES;
  const rolls =
    card.may_roll &&
    (attacking || card.kind !== "choice") &&
    html`<${Rolls} card=${card} short=${crowded} />`;
  return html`<header class="fight-card-head" aria-live="polite" aria-atomic="true">
      <h3>
        <bdi class="fight-actor">${card.name}</bdi>
        ${target && html` <span role="img" aria-label=${t("fight.against")}>→</span> <bdi>${target.name}</bdi>`}
      </h3>
      <p class="fight-facts">${dotted([...facts, card.then ?? "", card.together ? t("fight.simultaneous") : ""].filter(Boolean))}</p>
      ${bands && html`<ul class="fight-bands">${bands.map((band) => html`<li>${band}</li>`)}</ul>`}
      ${later.length > 0 && html`<p class="fight-later">${dotted(later)}</p>`}
      ${card.ask && html`<p class="fight-ask">${card.ask}</p>`}
    </header>
    <${QUESTIONS[card.kind]} key=${asking} card=${card} answer=${answer} byTotal=${byTotal} setByTotal=${setByTotal}>${crowded && rolls}<//>
    ${!crowded && rolls && html`<div class="fight-buttons">${rolls}</div>`}
    ${
      foes.length > 1 &&
      html`<${TargetChips} key=${who} foes=${foes} chosen=${card.targets ?? [target?.id]}
        onPick=${(/** @type {number} */ id) => act({ do: "target", who, target: id })} />`
    }
    ${
      attacking &&
      html`<${Modifiers} who=${who} stances=${card.stances} attack=${byTotal ? undefined : card} />
        ${!byTotal && html`<${PowerChips} who=${who} powers=${card.powers ?? []} rows=${1} />`}
        <${Notes} card=${card} />
        <${Foot} card=${card} />`
    }`;
}
