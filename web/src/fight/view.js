/** The Fight view: draws what Python sends, and sends back the referee's taps. */
import { ignoreSecondTap } from "../parts/second-tap.js";
import { toastError } from "../parts/toasts.js";
import {
  classes,
  html,
  signal,
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../ui.js";
import { t } from "../words.js";
import { Card, Prompts } from "./card.js";
import { Aim, toggled } from "./card-power.js";
import { useShortcuts } from "./keys.js";
import { Log } from "./log.js";
import { usePrinting } from "./printing.js";
import { Ribbon } from "./ribbon.js";
import { Roster, tapped } from "./roster.js";
import { Strip } from "./strip.js";
import { everyone, TableContext } from "./table.js";
import { Toolbar } from "./toolbar.js";
import { useWakeLock } from "./wake.js";
import { useWeighAhead } from "./weigh-ahead.js";

/** @typedef {import("./table.js").Table} Table */

const onDemand = signal(/** @type {typeof import("./on-demand.js") | null} */ (null));

/**
 * @typedef {object} Props
 * @property {string} id
 * @property {Py.FightView | null} view null until Python has first drawn it
 * @property {import("./log-window.js").Lines} log
 * @property {Py.LogLine[]} latest the lines of the last step
 * @property {import("../workspace/fight-session.js").Progress | null} progress
 * @property {number} [seed]
 * @property {Table["send"]} send
 * @property {Table["ask"]} ask
 * @property {(seed: number | null) => void} restart
 * @property {boolean} forPlayers whether the players' view is over the whole screen
 * @property {(shown: boolean) => void} showPlayers
 * @property {() => void} openWindow
 */

/** @param {Props} props */
export function FightView(props) {
  // Nothing picked or opened in one fight carries over to another.
  return html`<${OneFight} key=${props.id} ...${props} />`;
}

/**
 * The keyboard goes to the roster when picking begins, and back to the card when picking or aiming ends.
 * @param {{current: HTMLElement | null}} root
 * @param {"picking" | "aiming" | "playing"} mode
 */
function useFocusFor(root, mode) {
  const last = useRef(mode);
  useLayoutEffect(() => {
    if (last.current === mode) return;
    last.current = mode;
    const next = root.current?.querySelector(mode === "picking" ? ".fight-tile" : ".fight-card");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }, [mode]);
}

/** @param {Props} props */
function OneFight({
  view,
  log,
  latest,
  progress,
  seed,
  send,
  ask,
  restart,
  forPlayers,
  showPlayers,
  openWindow,
}) {
  const root = useRef(null);
  const [opened, open] = useState(/** @type {import("./table.js").Opened | null} */ (null));
  const [picked, setPicked] = useState(/** @type {import("./roster.js").Picked | null} */ (null));
  const [aimed, setAiming] = useState(/** @type {import("./table.js").Aiming | null} */ (null));
  // An undo in another tab can take its user out of the fight.
  const aiming = aimed && view && !picked && everyone(view).some(({ id }) => id === aimed.who) ? aimed : null;
  const [printing, print] = usePrinting(log);
  const parts = onDemand.value;
  useEffect(
    () =>
      void import("./on-demand.js").then((loaded) => {
        onDemand.value = loaded;
      }, toastError),
    [],
  );
  useShortcuts(root);
  useFocusFor(root, picked ? "picking" : aiming ? "aiming" : "playing");
  useWeighAhead(view, ask);
  useWakeLock(Boolean(view) && !view?.over);

  const table = useMemo(
    () => ({
      view,
      send,
      ask,
      open,
      pick: (/** @type {number[]} */ ids) => setPicked(Object.fromEntries(ids.map((id) => [id, "full"]))),
      aim(/** @type {{who: number, power: Py.PowerOption}} */ { who, power }) {
        ignoreSecondTap(".fight-card");
        open(null);
        setPicked(null);
        setAiming({ who, power, targets: power.picked });
      },
      act(/** @type {{do?: string}} */ command, onRefused = toastError) {
        // Whatever moves the fight on may leave the power or its targets behind.
        if (command.do !== "dice") setAiming(null);
        // Once for the card that is going, and once for the one that comes.
        const cover = () => ignoreSecondTap(".fight-card, .fight-prompts");
        cover();
        send(command).then(cover, onRefused);
      },
    }),
    [view, send, ask],
  );
  const resting = !picked && !aiming && ["begin", "over"].includes(view?.card.kind ?? "");
  const changeLine = useCallback((/** @type {Py.LogLine[]} */ lines) => open({ kind: "change", lines }), []);

  /** @param {number} who */
  function tap(who) {
    if (picked) setPicked((now) => now && tapped(now, who));
    else if (aiming) setAiming((now) => now && { ...now, targets: toggled(now.targets, who) });
    else open({ kind: "combatant", who });
  }

  function cardInUse() {
    if (picked && parts) return html`<${parts.Several} picked=${picked} onDone=${() => setPicked(null)} />`;
    if (aiming) return html`<${Aim} aiming=${aiming} onChange=${setAiming} />`;
    return html`<${Card} onSeveral=${() => setPicked({})} />`;
  }
  const marked = aiming ? Object.fromEntries(aiming.targets.map((id) => [id, "full"])) : picked;

  const outputs = { players: () => showPlayers(true), window: openWindow, print };

  return html`<${TableContext.Provider} value=${table}>
    <div ref=${root} class=${classes("fight", resting && "resting", forPlayers && "secret")}>
      <${Toolbar} picking=${picked !== null} onSeveral=${() => setPicked(picked ? null : {})} outputs=${outputs} />
      ${
        view
          ? html`<${Ribbon} phases=${view.ribbon} onExplain=${(/** @type {string} */ phase) => open({ kind: "phase", phase })} />
              ${view.strip && html`<${Strip} strip=${view.strip} onChange=${() => open({ kind: "ground" })} />`}
              ${cardInUse()}
              <${Prompts} latest=${picked ? [] : latest} onSeveral=${() => setPicked({})} />
              <${Roster} picked=${marked} onTap=${tap} />`
          : html`<p class="fight-waiting empty">${t("fight.waiting")}</p>`
      }
      ${view && html`<${Log} log=${log} whole=${printing} onChange=${changeLine} />`}
    </div>
    ${opened && parts && html`<${parts.DIALOGS[opened.kind]} ...${opened} seed=${seed} restart=${restart} onClose=${() => open(null)} />`}
    ${progress && parts && html`<${parts.Resolving} ...${progress} />`}
    ${forPlayers && parts && html`<${parts.PlayersDialog} onClose=${() => showPlayers(false)} />`}
  <//>`;
}
