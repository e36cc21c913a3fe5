/** The fight's name and round, and the buttons that are always at hand. */
import { Button, IconButton } from "../parts/button.js";
import { copyText, download, fileName } from "../parts/files.js";
import { MenuButton } from "../parts/menu-button.js";
import { toast, toastError } from "../parts/toasts.js";
import { classes, html, signal, useEffect, useMemo } from "../ui.js";
import { t } from "../words.js";
import { workspace } from "../workspace/workspace.js";
import { useTable } from "./table.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {Record<"players" | "window" | "print", () => void>} Outputs */

const STILL_WAITING = ["fight.mid_round", "fight.dice_first"];
const EXPORTS = { markdown: ["md", "text/markdown"], json: ["log.json", "application/json"] };

/**
 * @param {Table} table
 * @param {keyof typeof EXPORTS} as
 */
function exports({ view, ask }, as) {
  const [extension, type] = EXPORTS[as];
  /** @param {(text: string) => unknown} use */
  const withText = (use) => ask("fight.export", { as }).then(({ text }) => use(text), toastError);
  /** @param {string} text */
  const save = (text) => download(fileName(view.name, extension), text, type);
  /** @param {string} text */
  const copy = async (text) => ((await copyText(text)) ? toast(t("fight.copied")) : save(text));
  return [
    { icon: "copy", label: t(`fight.copy.${as}`), run: () => withText(copy) },
    { icon: "download", label: t(`fight.download.${as}`), run: () => withText(save) },
  ];
}

/**
 * In the referee's own fight a phone's toolbar keeps to one row, and its menu takes these.
 * @param {Table} table
 */
function crowdedOut({ view, act, open }) {
  if (document.querySelector(".fight-resolve")?.clientWidth) return [];
  return [
    view.can_redo && { icon: "redo", label: t("fight.redo"), run: () => act({ do: "redo" }) },
    view.notes && { icon: "file", label: t("fight.room_notes"), run: () => open({ kind: "room" }) },
    { icon: "die", label: t("fight.roller"), run: () => open({ kind: "roller" }) },
    !view.over && {
      icon: "next",
      label: t("fight.resolve"),
      detail: view.real_dice ? t("fight.rolls_for_players") : undefined,
      run: () => act({ do: "resolve" }),
    },
  ];
}

/** @param {{outputs: Outputs}} props */
function Menu({ outputs }) {
  const table = useTable();
  const { view, act, open } = table;
  const foes = view.sides.find((side) => !side.players) ?? view.sides[0];
  const actions = () => [
    ...crowdedOut(table),
    { icon: "add", label: t("fight.reinforce"), run: () => open({ kind: "reinforce", side: foes.id }) },
    { icon: "edit", label: t("fight.add_note"), run: () => open({ kind: "note" }) },
    // Parting matters only where it brings a new roll for initiative (rule I9).
    view.rules.initiative !== "side_each_round" &&
      view.round > 0 &&
      !view.over && {
        icon: "next",
        label: t("fight.break_contact"),
        run: () => act({ do: "break_contact" }),
      },
    !view.over && { icon: "check", label: t("fight.end_early"), run: () => open({ kind: "ending" }) },
    { icon: "eye", label: t("fight.players"), run: outputs.players },
    { icon: "eye", label: t("fight.players_window"), run: outputs.window },
    { icon: "print", label: t("fight.print"), run: outputs.print },
    { icon: "die", label: t("fight.restart"), run: () => open({ kind: "restart" }) },
    { icon: "info", label: t("fight.keys"), run: () => open({ kind: "keys" }) },
  ];
  const more = {
    label: t("fight.export"),
    actions: [...exports(table, "markdown"), ...exports(table, "json")],
  };
  return html`<${MenuButton} label=${t("fight.menu")} actions=${actions} more=${more} />`;
}

/** Among real dice "Next round" rolls nothing. Where it cannot begin a round, rolling is only offered. */
function PlayButtons() {
  const { view, act } = useTable();
  const begins = view?.real_dice && view.card.kind === "begin";
  const leads = view?.real_dice ? begins : !view?.under_way;
  const warning = view?.real_dice && !view.over ? t("fight.rolls_for_players") : undefined;
  // The offer is for this moment. Taken after the fight has moved on, it would roll dice that nobody asked for.
  const offerStands = useMemo(() => signal(true), [view]);
  useEffect(
    () => () => {
      offerStands.value = false;
    },
    [offerStands],
  );

  /** @param {import("../engine/error.js").EngineError} error */
  function offerToRoll(error) {
    if (!STILL_WAITING.includes(error.key)) return toastError(error);
    const action = { label: t("fight.roll_for_players"), run: () => act({ do: "round" }) };
    toast(error.message, { action, stands: () => offerStands.value });
  }

  return html`<${Button} kind=${leads ? "primary" : undefined} aria-keyshortcuts=${begins ? "N R" : "N"} disabled=${view?.over}
      onClick=${() => act({ do: "next" }, offerToRoll)}>${t("fight.next_round")}<//>
    <${Button} kind=${warning && "quiet"} class="fight-resolve fight-spare" data-warning=${warning} title=${warning} aria-label=${t("fight.resolve")}
      disabled=${view?.over} onClick=${() => act({ do: "resolve" })}>${t("fight.resolve")}<//>`;
}

/** @param {{picking: boolean, onSeveral: () => void, outputs: Outputs}} props */
export function Toolbar({ picking, onSeveral, outputs }) {
  const { view, act, open } = useTable();
  // Whoever is shown an example or a link must see how to play it through, on a phone too.
  const isOwn = workspace.value.fight?.record.origin === "own";
  // Before the first picture nothing is known, so every tap is taken and kept.
  return html`<div class=${classes("fight-toolbar", isOwn && "own")}>
    <div class="fight-title">
      <h2>${view?.name || t("fight.untitled")}</h2>
      <p>${view?.round > 0 ? t(view.under_way ? "fight.in_round" : "fight.after_round", { round: view.round }) : t("fight.before")}</p>
    </div>
    <div class="fight-play">
      <${PlayButtons} />
      <${IconButton} class="fight-spare" icon="die" label=${t("fight.roller")} aria-keyshortcuts="D" disabled=${!view} onClick=${() => open({ kind: "roller" })} />
      ${view?.notes && html`<${IconButton} class="fight-spare" icon="file" label=${t("fight.room_notes")} onClick=${() => open({ kind: "room" })} />`}
    </div>
    <div class="fight-tools">
      <${IconButton} icon="undo" label=${t("app.undo")} aria-keyshortcuts="Control+Z" disabled=${view && !view.can_undo} onClick=${() => act({ do: "undo" })} />
      <${IconButton} class="fight-spare" icon="redo" label=${t("fight.redo")} aria-keyshortcuts="Control+Shift+Z Control+Y" disabled=${view && !view.can_redo} onClick=${() => act({ do: "redo" })} />
      <${Button} kind="quiet" aria-keyshortcuts="S" aria-pressed=${picking} disabled=${!view} onClick=${onSeveral}>${t("fight.several")}<//>
      ${view ? html`<${Menu} outputs=${outputs} />` : html`<${IconButton} icon="more" label=${t("fight.menu")} disabled />`}
    </div>
  </div>`;
}
