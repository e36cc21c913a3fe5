/** Everyone's hit points and states, side by side. */
import { dotted, isolated } from "../parts/direction.js";
import { Icon } from "../parts/icon.js";
import { MenuButton } from "../parts/menu-button.js";
import { Component, classes, html, sideColour, useEffect, useRef, useState } from "../ui.js";
import { t } from "../words.js";
import { everyone, useTable, withMinus } from "./table.js";

/** @typedef {Py.SeenTile & Partial<Py.Tile>} Face A tile of the referee's, or one of the players', which has less. */
/** @typedef {Record<number, "full" | "saved">} Picked */

/**
 * A tap picks, a second marks a save, a third lets go.
 * @param {Picked} picked
 * @param {number} id
 * @returns {Picked}
 */
export function tapped(picked, id) {
  const { [id]: mark, ...others } = picked;
  return mark === "saved" ? others : { ...others, [id]: mark ? "saved" : "full" };
}

/**
 * Its states, with the rounds left beside each condition. The players' view is given none of those.
 * @param {Face} fighter
 * @returns {string[]}
 */
export function statesOf({ states, conditions = [] }) {
  const unmatched = [...conditions];
  return states.map((/** @type {string} */ name) => {
    const at = unmatched.findIndex((condition) => condition.name === name);
    const count = at < 0 ? null : unmatched.splice(at, 1)[0].left;
    return count ? t("fight.condition.left", { name, count }) : name;
  });
}

/**
 * What a tile shows. A foe in the players' view has no numbers.
 * @param {{fighter: Face, mark?: string}} props
 */
export function TileFace({ fighter, mark }) {
  const { name, ac, hp, max_hp: most = 1, temporary_hp: temporary = 0 } = fighter;
  const states = statesOf(fighter);
  const showsAc = ac !== undefined && fighter.standing;
  const share = Math.max(0, Math.min(1, (hp ?? 0) / most));
  const said = mark === "saved" ? [t("fight.saved"), ...states] : states;
  return html`<span class="fight-tile-name">${isolated(name)}</span>${" "}
    ${
      hp !== undefined &&
      html`<span class="fight-hp">
          ${withMinus(hp)}${temporary > 0 && html`<sup>+${temporary}</sup>`}<small>/${most}</small>
        </span>${" "}
        <span class="fight-bar" style=${{ "--share": share }}></span>`
    }
    <span class="fight-states">
      ${showsAc && html`<span class="fight-ac">${t("fight.ac", { ac: withMinus(ac) })}</span> `}${dotted(said)}
    </span>`;
}

/** @param {Face} fighter */
export function tileClass(fighter) {
  return classes(
    "fight-tile",
    fighter.up && "up",
    !fighter.standing && "out",
    fighter.bleeding && "bleeding",
  );
}

/**
 * Drawn again only if it has changed, since a tap changes few of a crowd.
 * @extends {Component<{fighter: Py.Tile, picking: boolean, mark?: string, hidden: boolean, onTap: (id: number) => void}>}
 */
class Tile extends Component {
  /** @param {object} next */
  shouldComponentUpdate(next) {
    return JSON.stringify(next) !== JSON.stringify(this.props);
  }

  render() {
    const { fighter, picking, mark, hidden } = this.props;
    return html`<button
      type="button"
      class=${classes(tileClass(fighter), hidden && "folded")}
      aria-pressed=${picking ? Boolean(mark) : undefined}
      aria-current=${fighter.up ? "true" : undefined}
      onClick=${() => this.props.onTap(fighter.id)}
    >
      <${TileFace} fighter=${fighter} mark=${mark} />
    </button>`;
  }
}

/** @param {{side: Py.RosterSide}} props */
function SideHead({ side }) {
  const { act, open, pick } = useTable();
  const standing = side.fighters.filter((fighter) => fighter.standing);
  const actions = () => [
    {
      icon: "check",
      label: t("fight.orders.all"),
      run: () => pick(standing.map((/** @type {Py.Tile} */ { id }) => id)),
    },
    { icon: "add", label: t("fight.reinforce"), run: () => open({ kind: "reinforce", side: side.id }) },
    side.has_die && {
      icon: "die",
      label: t("fight.new_initiative"),
      run: () => open({ kind: "initiative", side: side.id }),
    },
    ...[...(side.rolls_morale ? ["roll"] : []), "flee", "surrender"].map((choice) => ({
      icon: choice === "roll" ? "die" : "next",
      label: t(`fight.side_morale.${choice}`),
      disabled: choice === "surrender" ? standing.length === 0 : side.may_break === false,
      run: () => act({ do: "morale", side: side.id, choice }),
    })),
  ];
  const dice = t(side.app_dice ? "fight.app_dice" : "fight.real_dice");
  return html`<div class="fight-side-head">
    <h3>${side.name}</h3>
    <span class="fight-count">${t("fight.standing", { standing: side.able ?? standing.length, all: side.fighters.length })}</span>
    <button
      type="button"
      class="button quiet fight-dice"
      aria-label=${t("fight.dice_for", { dice, name: side.name })}
      onClick=${() => act({ do: "dice", side: side.id, app: !side.app_dice })}
    >${dice}</button>
    <${MenuButton} label=${t("setup.actions_for", { name: side.name })} title=${side.name} actions=${actions} />
  </div>`;
}

/**
 * How many are in each state, as "3 dead · 1 fled". One alone is named.
 * @param {Face[]} fighters
 */
export function tally(fighters) {
  const states = fighters.map((fighter) => fighter.states[0]);
  if (fighters.length === 1) return dotted([fighters[0].name, states[0]]);
  const counted = (/** @type {string} */ state) =>
    t("fight.gone", { state, count: states.filter((each) => each === state).length });
  return dotted([...new Set(states)].map(counted));
}

/**
 * The ids whose tiles must keep their places. Taps in the roster come in runs, as in "7 on orc 3 and 5 on orc 4",
 * so one who falls in such a run is folded away only when the referee taps something else.
 * @returns {[number[], (ids: number[]) => void]}
 */
function useKeptInPlace() {
  const [kept, setKept] = useState(/** @type {number[]} */ ([]));
  useEffect(() => {
    /** @param {Event} event */
    function release({ target }) {
      if (target instanceof Element && !target.closest(".fight-roster, dialog")) setKept([]);
    }
    if (kept.length > 0) addEventListener("click", release, true);
    return () => removeEventListener("click", release, true);
  }, [kept]);
  return [kept, setKept];
}

/** @param {{side: Py.RosterSide, picked: Picked | null, kept: number[], roomy: boolean, onTap: (id: number) => void}} props */
function Tiles({ side, picked, kept, roomy, onTap }) {
  const [open, setOpen] = useState(false);
  const folds = (/** @type {Py.Tile} */ { id, gone, up }) => gone && !up && !kept.includes(id);
  const folded = side.fighters.filter(folds);
  /** @param {Py.Tile} fighter */
  const tile = (fighter) =>
    html`<${Tile} key=${fighter.id} fighter=${fighter} picking=${picked !== null} mark=${picked?.[fighter.id]}
      hidden=${folds(fighter) && !open && !picked?.[fighter.id]} onTap=${onTap} />`;
  const fold =
    folded.length > 0 &&
    html`<button key="fold" type="button" class="fight-gone" aria-expanded=${open} onClick=${() => setOpen(!open)}>
      <span>${tally(folded)}</span><${Icon} name="fold" />
    </button>`;
  // One list, so that a tile which moves keeps the focus.
  return html`<div class=${classes("fight-tiles", roomy && "roomy")}>
    ${[...side.fighters.filter((each) => !folds(each)).map(tile), fold, ...folded.map(tile)]}
  </div>`;
}

/** @param {{picked: Picked | null, onTap: (id: number) => void}} props */
export function Roster({ picked, onTap }) {
  const { view } = useTable();
  const [kept, keep] = useKeptInPlace();
  // A tile is seldom drawn again, and must not keep an old meaning of a tap.
  const latest = useRef(onTap);
  latest.current = (id) => {
    const present = everyone(view).filter(({ gone }) => !gone);
    keep([...new Set([...kept, ...present.map((fighter) => fighter.id)])]);
    onTap(id);
  };
  const tap = (/** @type {number} */ id) => latest.current(id);
  return html`<section class="fight-roster" aria-label=${t("fight.roster")}>
    ${view.sides.map(
      (side) => html`<div key=${side.id} class="fight-side" style=${sideColour(side.id)}>
        <${SideHead} side=${side} />
        <${Tiles} side=${side} picked=${picked} kept=${kept} roomy=${everyoneFitsInOneColumn(view)} onTap=${tap} />
      </div>`,
    )}
  </section>`;
}

const ROWS_IN_VIEW = 11;

/** @param {Py.FightView} view */
function everyoneFitsInOneColumn(view) {
  const rows = view.sides.map((side) => side.fighters.length + 1);
  return rows.reduce((/** @type {number} */ sum, /** @type {number} */ count) => sum + count) <= ROWS_IN_VIEW;
}
