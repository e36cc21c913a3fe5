/** Surprise and initiative: a row of faces for each side, or a d20 for one combatant after another. */
import { Button } from "../parts/button.js";
import { Segmented } from "../parts/choices.js";
import { html, sideColour, useState } from "../ui.js";
import { t } from "../words.js";
import { FighterChips } from "./chips.js";
import { Amount, Grid } from "./pads.js";
import { useTable, withMinus } from "./table.js";

/** @param {{card: Omit<Py.DiceCard, "rows"> & {rows: Py.SideDieRow[]}}} props */
function SideRows({ card }) {
  const { act } = useTable();
  const next = card.rows.find((row) => row.die === null);
  return card.rows.map(
    (row) => html`<div key=${row.key} class="fight-dice-row" style=${sideColour(row.side)}>
      <div class="fight-side-head">
        <h4>${row.name}</h4>
        ${
          row.roller &&
          html`<${Button} kind="quiet" class="fight-dice" title=${t("fight.pass_die")} onClick=${() => act({ do: "roller" })}>
            ${t("fight.rolls", { name: row.roller })}
          <//>`
        }
        <${Button} kind="quiet" class="fight-dice" icon="die" disabled=${row.die !== null}
          aria-label=${t("fight.roll_for", { name: row.name })} onClick=${() => act({ do: "roll", key: row.key })} />
      </div>
      <${Grid}
        label=${t("fight.die_of", { name: row.name })}
        count=${card.sides}
        chosen=${row.die}
        listening=${row === next}
        onPick=${(/** @type {number} */ die) => act({ do: "answer", key: row.key, die })}
      />
    </div>`,
  );
}

/** @param {{card: Omit<Py.DiceCard, "rows"> & {rows: Py.OwnDieRow[]}}} props */
function OwnRows({ card }) {
  const { act } = useTable();
  const [chosen, setChosen] = useState(-1);
  const [as, setAs] = useState("die");
  const waiting = card.rows.filter((row) => row.die === null);
  const row = waiting.find((each) => each.who === chosen) ?? waiting[0];
  const byTotal = as === "total" && card.purpose === "initiative";
  const pad = {
    label: t("fight.die_of", { name: row.name }),
    onPick: (/** @type {number} */ number) =>
      act({ do: "answer", key: row.key, [byTotal ? "total" : "die"]: number }),
  };
  return html`<div class="fight-side-head" style=${sideColour(row.side)}>
      <h4><bdi>${row.name}</bdi> <span class="muted">${row.modifier < 0 ? "" : "+"}${withMinus(row.modifier)}</span></h4>
      ${
        card.purpose === "initiative" &&
        html`<${Segmented} label=${t("fight.entered_as")} value=${as} onChange=${setAs}
          options=${["die", "total"].map((value) => ({ value, label: t(`fight.${value}`) }))} />`
      }
    </div>
    <${byTotal ? Amount : Grid} ...${pad} />
    <${FighterChips}
      label=${t("fight.to_roll")}
      fighters=${waiting.map((each) => ({ ...each, id: each.who }))}
      chosen=${[row.who]}
      onPick=${setChosen}
    />`;
}

/** @param {{card: Py.DiceCard}} props */
export function DiceCard({ card }) {
  const { act } = useTable();
  const begun = card.rows.some((row) => row.die !== null);
  return html`<h3 aria-live="polite">${card.title}</h3>
    <${"who" in card.rows[0] ? OwnRows : SideRows} card=${card} />
    <${Button} icon="die" aria-keyshortcuts="R" onClick=${() => act({ do: "roll" })}>
      ${t(begun ? "fight.roll_rest" : "fight.roll_for_me")}
    <//>
    <p class="muted small">${t("fight.orders_hint")}</p>`;
}
