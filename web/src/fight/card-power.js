/** Aiming a power: one that the referee has picked, or one that is about to go off on nobody in particular. */
import { Button, IconButton } from "../parts/button.js";
import { Check, Chip } from "../parts/choices.js";
import { dotted } from "../parts/direction.js";
import { classes, html, sideColour, useLayoutEffect, useRef, useState } from "../ui.js";
import { listed, t } from "../words.js";
import { GivesUp, PowerChips, supplyOf } from "./abilities.js";
import { Foot } from "./card-foot.js";
import { TargetChips } from "./card-turn.js";
import { everyone, useTable } from "./table.js";

/**
 * @param {number[]} ids
 * @param {number} id
 */
export const toggled = (ids, id) => (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);

/**
 * A `brief` head has the rest of a long description under "More".
 * @param {{name: string, power: Py.PowerOption, brief?: boolean}} props
 */
export function PowerHead({ name, power, brief }) {
  return html`<header class="fight-card-head grow" aria-live="polite" aria-atomic="true">
    <h3><bdi class="fight-actor">${name}</bdi> · <bdi>${power.title}</bdi></h3>
    <p class=${classes("fight-terms", brief && "brief")}>${dotted([power.does, supplyOf(power)].filter(Boolean))}</p>
  </header>`;
}

/**
 * Such a power has nobody to pick, unless the referee picks someone else in the roster.
 * @param {Py.PowerOption} power
 * @param {number[]} targets
 */
const isOnItself = ({ on, among }, targets) =>
  on === "self" && targets.length === 1 && targets[0] === among[0];

/**
 * Those whom it is for or would catch, and any other who has been picked in the roster.
 * @param {{power: Py.PowerOption, targets: number[], onChange: (targets: number[]) => void}} props
 */
export function Targets({ power, targets, onChange }) {
  const { view } = useTable();
  const { among, beyond = [], aims = [] } = power;
  if (isOnItself(power, targets)) return null;
  const ids = new Set([...among, ...beyond, ...targets, ...power.picked]);
  const offered = everyone(view)
    .filter(({ id }) => ids.has(id))
    .map((fighter) => ({ ...fighter, obstacle: beyond.includes(fighter.id) ? "out_of_range" : "" }));
  const tooFar = offered.filter(({ id, obstacle }) => obstacle && targets.includes(id));
  // One way to lay an area is no choice, unless it needs pointing out that it catches a friend.
  const showsAims = aims.length > 1 || aims[0]?.caught.some((id) => !among.includes(id));
  const several = targets.length > 1;
  /** @param {number} id */
  const pick = (id) =>
    onChange(power.most === 1 && aims.length === 0 && !targets.includes(id) ? [id] : toggled(targets, id));
  /** @param {Py.AreaAim} aim */
  const isLaid = ({ caught }) =>
    caught.length === targets.length && caught.every((id) => targets.includes(id));
  return html`${
    showsAims &&
    html`<div class="fight-chips" role="group" aria-label=${t("fight.power.aims")}>
      <span class="fight-label" aria-hidden="true">${t("fight.power.aims")}</span>
      ${aims.map((aim) => html`<${Chip} pressed=${isLaid(aim)} onClick=${() => onChange(aim.caught)}>${aim.label}<//>`)}
    </div>`
  }
  <${TargetChips} label=${t("fight.order.targets")} foes=${offered} chosen=${targets} onPick=${pick}>
    ${
      power.most !== 1 &&
      power.among.length > 1 &&
      html`<${Chip} onClick=${() => onChange(several ? [] : [...new Set([...targets, ...power.among])])}>
        ${t(several ? "fight.order.clear" : "fight.power.all")}
      <//>`
    }
  <//>
  ${tooFar.length > 0 && html`<p class="fight-ask">${t("fight.power.beyond", { names: listed(tooFar.map(({ name }) => name)) })}</p>`}`;
}

/** @param {{power: Py.PowerOption, targets: number[], mayRoll: boolean, barred?: boolean, onUse: (how: object) => void}} props */
export function Use({ power, targets, mayRoll, barred, onUse }) {
  const none = targets.length === 0;
  const label = power.by_name || isOnItself(power, targets) ? "fight.power.use_it" : "fight.power.use";
  return html`<div class="fight-buttons">
    <${Button} kind="primary" aria-keyshortcuts="U" disabled=${none || barred} onClick=${() => onUse({ targets })}>
      ${none ? t("fight.power.pick") : t(label, { count: targets.length })}
    <//>
    ${
      mayRoll &&
      html`<${Button} icon="die" aria-keyshortcuts="R" disabled=${none || barred} onClick=${() => onUse({ targets, roll: true })}>
        ${t("fight.power.use_and_roll")}
      <//>`
    }
  </div>`;
}

/**
 * It takes the card's place until the power is used or put away.
 * @param {{aiming: import("./table.js").Aiming, onChange: (aiming: import("./table.js").Aiming | null) => void}} props
 */
export function Aim({ aiming, onChange }) {
  const { view, act } = useTable();
  const { who, power, targets } = aiming;
  const [now, setNow] = useState(false);
  const [allow, setAllow] = useState(false);
  const [givesUp, setGivesUp] = useState(/** @type {string | undefined} */ (undefined));
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => element.current?.focus(), []);
  const user = /** @type {Py.Chip} */ (everyone(view).find(({ id }) => id === who));

  /** @param {object} how */
  function use(how) {
    act({ do: "use", who, power: power.name, now, allow, gives_up: givesUp, ...how });
    onChange(null);
  }

  return html`<section ref=${element} class="fight-card card" style=${sideColour(user.side)} aria-label=${t("fight.card")} tabindex="-1">
    <div class="fight-aim-head">
      <${PowerHead} name=${user.name} power=${power} />
      <${IconButton} icon="close" label=${t("fight.power.cancel")} onClick=${() => onChange(null)} />
    </div>
    ${!power.ready && html`<p class="fight-ask">${t("fight.power.not_ready")}</p>`}
    ${
      power.objection &&
      html`<p class="fight-ask" role="alert">${power.objection}</p>
        <${Check} label=${t("fight.power.allow")} checked=${allow} onChange=${setAllow} />`
    }
    <${GivesUp} power=${power} chosen=${givesUp} onChange=${setGivesUp} />
    ${!power.by_name && html`<${Targets} power=${power} targets=${targets} onChange=${(/** @type {number[]} */ ids) => onChange({ ...aiming, targets: ids })} />`}
    <${Use} power=${power} targets=${power.by_name ? [who] : targets} mayRoll=${power.has_dice} barred=${power.needs_leave && !allow} onUse=${use} />
    ${!view.over && !("who" in view.card && view.card.who === who) && html`<${Check} label=${t("fight.power.now")} checked=${now} onChange=${setNow} />`}
    ${power.on !== "self" && html`<p class="muted small">${t("fight.power.hint")}</p>`}
  </section>`;
}

/** @param {{card: Py.PowerCard}} props */
export function PowerCard({ card }) {
  const { act } = useTable();
  const { who, power } = card;
  const [changed, setChanged] = useState(/** @type {{key: string, targets: number[]} | null} */ (null));
  const targets = changed && changed.key === card.key ? changed.targets : power.picked;
  const others = (card.powers ?? []).filter((each) => each.name !== power.name);
  const attack = {
    label: t("fight.power.attack"),
    run: () => act({ do: "order", who, order: { do: "attack" } }),
  };
  const choices = [
    { label: t("fight.power.leave_to_app"), keys: "R G", run: () => act({ do: "roll" }) },
    ...(card.may_be_changed ? [attack] : []),
    { label: t("fight.skip"), run: () => act({ do: "skip", who }) },
  ];
  return html`<${PowerHead} name=${card.name} power=${power} brief />
    <${Targets} power=${power} targets=${targets} onChange=${(/** @type {number[]} */ ids) => setChanged({ key: card.key, targets: ids })} />
    <${Use} power=${power} targets=${targets} mayRoll=${power.has_dice && !card.app_dice} onUse=${(/** @type {object} */ how) => act({ do: "use", who, power: power.name, ...how })} />
    ${card.may_be_changed && html`<${PowerChips} who=${who} powers=${others} />`}
    <${Foot} card=${card} choices=${choices} />`;
}
