/** One attacker against one target, exactly. */
import { nameOf } from "../encounter/names.js";
import { classes, html } from "../ui.js";
import { t } from "../words.js";
import { useAnswer } from "./answers.js";
import { Chart, Histogram } from "./chart.js";
import { choices, choose } from "./choices.js";
import { number, percent } from "./figures.js";
import { bySide, Failure, Figures, Select, Switches } from "./parts.js";
import { ask } from "./workers.js";

/** The switches that bear on one round's attacks. */
const SWITCHES = ["full_attack", "criticals", "extra_attack", "stun"];
const WAYS = ["separate", "single_roll"];

/**
 * The pair that was chosen; until then, the party's first against its first foe.
 * @param {Py.Outline} outline
 */
function chosenPair({ fighters, sides }) {
  const inParty = (/** @type {Py.Chip} */ fighter) => sides[fighter.side].party;
  const attacker =
    fighters.find(({ name }) => name === choices.value.attacker) ?? fighters.find(inParty) ?? fighters[0];
  const target =
    fighters.find((fighter) => fighter.name === choices.value.target && fighter !== attacker) ??
    fighters.find((fighter) => inParty(fighter) !== inParty(attacker)) ??
    fighters[fighters.length - 1];
  return { attacker, target };
}

/** @param {{odds: Py.ExactAttack}} props */
function ByArmour({ odds }) {
  const rows = (odds.by_ac ?? []).map((row) => ({
    at: row.ac,
    label: number(row.ac),
    values: WAYS.map((way) => row[way]),
  }));
  return html`<${Chart}
    kind="lines"
    title=${t("odds.by_ac")}
    across=${t("odds.ac")}
    up=${t("odds.mean_damage")}
    series=${WAYS.map((way) => t(`odds.${way}`))}
    rows=${rows}
    mark=${{ at: odds.ac, label: t("odds.this_target") }}
  />`;
}

/** @param {{outline: Py.Outline}} props */
export function Attack({ outline }) {
  const { attacker, target } = chosenPair(outline);
  const rules = choices.value.attackRules;
  const question = {
    subject: outline.subject,
    attacker: attacker?.id,
    target: target?.id,
    rules,
    by_ac: true,
  };
  const answer = useAnswer(
    () => attacker && ask("attack", question, "icepool"),
    [outline, attacker, target, rules],
  );
  const odds = answer.value;
  if (!attacker) return html`<p class="empty">${t("odds.nobody")}</p>`;
  /** @type {{side: number, name: string, value: string}[]} */
  const everyone = outline.fighters.map((fighter) => ({
    ...fighter,
    value: fighter.name,
  }));
  const others = everyone.filter(({ name }) => name !== attacker.name);

  return html`<div class="odds-fields">
      <${Select} label=${t("odds.attacker")} value=${attacker.name} onChange=${(/** @type {string} */ name) => choose({ attacker: name })}>
        ${bySide(outline.sides, everyone)}
      <//>
      <${Select} label=${t("odds.target")} value=${target.name} onChange=${(/** @type {string} */ name) => choose({ target: name })}>
        ${bySide(outline.sides, others)}
      <//>
    </div>
    ${answer.error && html`<${Failure} error=${answer.error} />`}
    ${!odds && !answer.error && html`<p class="empty" role="status">${t("odds.working")}</p>`}
    ${
      odds &&
      html`<div class=${classes("odds-results", answer.stale && "stale")} aria-busy=${answer.stale}>
        <${Figures}
          figures=${[
            { label: t("odds.mean_damage"), value: number(odds.mean, 2) },
            .../** @type {const} */ (["hit", "stun", "fell"]).map(
              (key) => odds[key] !== null && { label: t(`odds.${key}`), value: percent(odds[key]) },
            ),
            ...Object.entries(odds.conditions).map(([key, chance]) => ({
              label: t("odds.given", { name: nameOf("condition", key) }),
              value: percent(chance),
            })),
            odds.slain > 0 && { label: t("odds.slain"), value: percent(odds.slain) },
          ]}
        />
        <div class="odds-pair">
          <${Histogram} title=${t("odds.distribution")} across=${t("odds.damage")} histogram=${odds.histogram} />
          <${ByArmour} odds=${odds} />
        </div>
        <p class="small muted">
          ${t(outline.subject.state ? "odds.attack.live" : "odds.attack.start")}
          ${odds.omissions.length > 0 && ` ${t("odds.not_modelled_are", { list: odds.omissions.map((each) => each.text).join(" ") })}`}
        </p>
      </div>`
    }
    <details class="fold">
      <summary>
        ${t("odds.other_switches")}
        ${Object.keys(rules).length > 0 && html`<span class="badge warning">${t("odds.changed")}</span>`}
      </summary>
      <div class="odds-fields">
        <${Switches} names=${SWITCHES} own=${outline.switches} changes=${rules} onChange=${(/** @type {import("./choices.js").SwitchValues} */ attackRules) => choose({ attackRules })} />
      </div>
    </details>`;
}
