/** Aiming a power: one that the referee has picked, or one that is about to go off on nobody in particular. */
import { Button, IconButton } from "../parts/button.js";
import { Check, Chip } from "../parts/choices.js";
import { dotted } from "../parts/direction.js";
import { html, sideColour, useLayoutEffect, useRef, useState } from "../ui.js";
import { listed, t } from "../words.js";
import { GivesUp, PowerChips, supplyOf } from "./abilities.js";
import { FighterChips } from "./chips.js";
import { everyone, useTable } from "./table.js";

/**
 * @param {number[]} ids
 * @param {number} id
 */
export const toggled = (ids, id) => (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);

/** @param {{name: string, power: Py.PowerOption}} props */
function Head({ name, power }) {
  return html`<header class="fight-card-head grow" aria-live="polite" aria-atomic="true">
    <h3><bdi class="fight-actor">${name}</bdi> · <bdi>${power.title}</bdi></h3>
    <p class="fight-bands">${dotted([power.does, supplyOf(power)].filter(Boolean))}</p>
  </header>`;
}

/**
 * Those whom it is for or would catch, and any other who has been picked in the roster.
 * @param {{power: Py.PowerOption, targets: number[], onChange: (targets: number[]) => void}} props
 */
function Targets({ power, targets, onChange }) {
  const { view } = useTable();
  const { among, beyond = [], aims = [] } = power;
  const ids = new Set([...among, ...beyond, ...targets, ...aims.flatMap(({ caught }) => caught)]);
  const offered = everyone(view)
    .filter(({ id }) => ids.has(id))
    .map((fighter) => ({ ...fighter, obstacle: beyond.includes(fighter.id) ? "out_of_range" : "" }));
  const tooFar = offered.filter(({ id, obstacle }) => obstacle && targets.includes(id));
  const all = among.every((id) => targets.includes(id));
  /** @param {Py.AreaAim} aim */
  const isLaid = ({ caught }) =>
    caught.length === targets.length && caught.every((id) => targets.includes(id));
  return html`${
    aims.length > 0 &&
    html`<div class="fight-chips" role="group" aria-label=${t("fight.power.aims")}>
      <span class="fight-label" aria-hidden="true">${t("fight.power.aims")}</span>
      ${aims.map((aim) => html`<${Chip} pressed=${isLaid(aim)} onClick=${() => onChange(aim.caught)}>${aim.label}<//>`)}
    </div>`
  }
  <${FighterChips} label=${t("fight.order.targets")} fighters=${offered} chosen=${targets}
    onPick=${(/** @type {number} */ id) => onChange(toggled(targets, id))}>
    ${
      power.most !== 1 &&
      power.among.length > 1 &&
      html`<${Chip} onClick=${() => onChange(all ? [] : [...new Set([...targets, ...power.among])])}>
        ${t(all ? "fight.order.clear" : "fight.power.all")}
      <//>`
    }
  <//>
  ${tooFar.length > 0 && html`<p class="fight-ask">${t("fight.power.beyond", { names: listed(tooFar.map(({ name }) => name)) })}</p>`}`;
}

/** @param {{targets: number[], mayRoll: boolean, byName?: boolean, barred?: boolean, onUse: (how: object) => void}} props */
function Use({ targets, mayRoll, byName, barred, onUse }) {
  const none = targets.length === 0;
  return html`<div class="fight-buttons">
    <${Button} kind="primary" aria-keyshortcuts="U" disabled=${none || barred} onClick=${() => onUse({ targets })}>
      ${none ? t("fight.power.pick") : t(byName ? "fight.power.use_it" : "fight.power.use", { count: targets.length })}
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
      <${Head} name=${user.name} power=${power} />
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
    <${Use} byName=${power.by_name} targets=${power.by_name ? [who] : targets} mayRoll=${power.has_dice} barred=${power.needs_leave && !allow} onUse=${use} />
    ${!view.over && !("who" in view.card && view.card.who === who) && html`<${Check} label=${t("fight.power.now")} checked=${now} onChange=${setNow} />`}
    ${!power.by_name && html`<p class="muted small">${t("fight.power.hint")}</p>`}
  </section>`;
}

/** @param {{card: Py.PowerCard}} props */
export function PowerCard({ card }) {
  const { act } = useTable();
  const { who, power } = card;
  const [changed, setChanged] = useState(/** @type {{key: string, targets: number[]} | null} */ (null));
  const targets = changed && changed.key === card.key ? changed.targets : power.picked;
  const others = (card.powers ?? []).filter((each) => each.name !== power.name);
  return html`<${Head} name=${card.name} power=${power} />
    <${Targets} power=${power} targets=${targets} onChange=${(/** @type {number[]} */ ids) => setChanged({ key: card.key, targets: ids })} />
    <${Use} targets=${targets} mayRoll=${power.has_dice && !card.app_dice} onUse=${(/** @type {object} */ how) => act({ do: "use", who, power: power.name, ...how })} />
    ${card.may_be_changed && html`<${PowerChips} who=${who} powers=${others} />`}
    <div class="fight-instead" role="group" aria-label=${t("fight.power.instead")}>
      <${Chip} aria-keyshortcuts="R G" onClick=${() => act({ do: "roll" })}>${t("fight.power.leave_to_app")}<//>
      ${
        card.may_be_changed &&
        html`<${Chip} onClick=${() => act({ do: "order", who, order: { do: "attack" } })}>${t("fight.power.attack")}<//>`
      }
      <${Chip} onClick=${() => act({ do: "skip", who })}>${t("fight.skip")}<//>
    </div>`;
}
