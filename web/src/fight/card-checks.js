/** Saving throws and the like. Several share the card, and the grid is for one of them at a time. */
import { Button } from "../parts/button.js";
import { classes, html, sideColour, useState } from "../ui.js";
import { t } from "../words.js";
import { Amount, Grid, Keypad, TotalSwitch } from "./pads.js";
import { useTable } from "./table.js";

/** @param {{row: Py.CheckShown, answer: (given: object) => void}} props */
function Die({ row, answer }) {
  const [byTotal, setByTotal] = useState(false);
  /** @param {number} die */
  const pick = (die) => answer({ die });
  if (row.sides > 20) return html`<${Keypad} label=${`d${row.sides}`} onPick=${pick} />`;
  const toggle = html`<${TotalSwitch} byTotal=${byTotal} onChange=${setByTotal} />`;
  if (byTotal)
    return html`<${Amount} label=${t("fight.total")} onPick=${(/** @type {number} */ total) => answer({ total })}>${toggle}<//>`;
  const look = (/** @type {number} */ die) => row.passing.includes(die) && "hits";
  return html`<${Grid} label=${t("fight.die")} look=${look} chosen=${row.die ?? undefined} onPick=${pick}>${toggle}<//>`;
}

/** @param {{rows: Py.CheckShown[], current: Py.CheckShown, onPick: (key: string) => void}} props */
function Rows({ rows, current, onPick }) {
  return html`<div class="fight-checks" role="group" aria-label=${t("fight.checks")}>
    ${rows.map((row) => {
      const verdict = row.verdicts.find((each) => each.verdict === row.outcome);
      return html`<button key=${row.key} type="button" class=${classes("button", row.outcome)} style=${sideColour(row.side)}
        aria-pressed=${row === current} onClick=${() => onPick(row.key)}>
        <bdi class="fight-clip">${row.name}</bdi>${" "}
        <small>${verdict ? [row.die, verdict.label].filter(Boolean).join(" · ") : row.needs}</small>
      </button>`;
    })}
  </div>`;
}

/** @param {{card: Py.ChecksCard}} props */
export function ChecksCard({ card }) {
  const { act } = useTable();
  const [chosen, setChosen] = useState("");
  const rows = card.rows;
  const waiting = rows.filter(({ outcome }) => outcome === null);
  const row = rows.find(({ key }) => key === chosen) ?? waiting[0];

  /** @param {object} command */
  function settle(command) {
    setChosen("");
    act({ ...command, key: row.key });
  }
  /** @param {object} given */
  const answer = (given) => settle({ do: "answer", ...given });

  return html`<header class="fight-card-head fight-check-head" aria-live="polite" aria-atomic="true">
      <h3>${row.text}</h3>
      <p class="fight-facts">${card.source}</p>
    </header>
    <${Die} key=${row.key} row=${row} answer=${answer} />
    <div class="fight-buttons">
      ${row.verdicts.map(
        ({ verdict, label }) =>
          html`<${Button} aria-keyshortcuts=${verdict === "passes" ? "P" : "F"} onClick=${() => answer({ verdict })}>${label}<//>`,
      )}
    </div>
    <div class="fight-buttons">
      <${Button} icon="die" aria-keyshortcuts="R" disabled=${row.outcome !== null} onClick=${() => settle({ do: "roll" })}>
        ${t("fight.roll_for_me")}
      <//>
      ${
        waiting.length > 1 &&
        html`<${Button} aria-keyshortcuts="G" onClick=${() => act({ do: "roll" })}>
          ${t(waiting.length < rows.length ? "fight.roll_rest" : "fight.roll_all")}
        <//>`
      }
    </div>
    ${rows.length > 1 && html`<${Rows} rows=${rows} current=${row} onPick=${setChosen} />`}`;
}
