/** Where the fight is: its distance and its width, or the referee's own map. */

import { withField } from "../encounter/edits.js";
import { plainText, typedValue } from "../encounter/field-text.js";
import { DISTANCES, fieldOf, WIDTHS } from "../encounter/form-data.js";
import { Button } from "../parts/button.js";
import { Check, Segmented } from "../parts/choices.js";
import { isObject } from "../store/shapes.js";
import { html, useId, useRef } from "../ui.js";
import { t } from "../words.js";
import { AS_TYPED, ProblemText, validity, withText } from "./fields.js";
import { useForm } from "./form.js";

/**
 * The usual values, and a box for any other. The first of them is what a ground has when it does not say.
 * @param {{ground: Py.WrittenRecord, name: "distance" | "abreast", usual: (number | null)[], none: string}} props
 */
function Measure({ ground, name, usual, none }) {
  const form = useForm();
  const id = useId();
  const label = t(`field.ground.${name}`);
  const problem = form.problemsOf(form.encounter)[`ground.${name}`];
  const value = ground[name] ?? usual[0];
  // "30" on the way to "300" must stay in the box.
  const typed = useRef(/** @type {unknown} */ (undefined));
  const inBox = value === typed.current || !usual.some((each) => each === value);

  /** @param {unknown} entered */
  const set = (entered) => form.set(form.encounter, "ground", withField(ground, name, entered));

  /** @param {number | null} picked */
  function pick(picked) {
    typed.current = undefined;
    set(picked || undefined);
  }

  const onInput = withText((text) => {
    typed.current = typedValue(fieldOf("ground", name), text, value);
    set(typed.current);
  });

  return html`<div class="setup-measure">
    <span class="field-label" aria-hidden="true">${label}</span>
    <div class="setup-measure-choices">
      <${Segmented}
        label=${label}
        options=${usual.map((each) => ({ value: each, label: each ? String(each) : none }))}
        value=${value}
        onChange=${pick}
      />
      <input
        class="input"
        ...${AS_TYPED}
        ...${validity(id, problem)}
        aria-label=${t(`setup.other_${name}`)}
        placeholder=${t(`example.ground.${name}`)}
        inputmode=${name === "abreast" ? "numeric" : undefined}
        autocapitalize="off"
        value=${inBox ? plainText(value) : ""}
        onInput=${onInput}
      />
    </div>
    <${ProblemText} id=${id} problem=${problem} label=${label} />
  </div>`;
}

/**
 * What an opened file got wrong under `ground` and no control can put right.
 * @param {{ground: Py.WrittenRecord}} props
 */
function StrayGround({ ground }) {
  const form = useForm();
  return Object.entries(form.problemsOf(form.encounter)).map(([path, problem]) => {
    const [top, key = top] = path.split(".");
    if (top !== "ground" || fieldOf("ground", key)) return null;
    const value = plainText(ground[key] ?? form.encounter.ground).slice(0, 40);
    return html`<div class="row setup-stray">
      <${ProblemText} problem=${problem} />
      <${Button} onClick=${() => form.set(form.encounter, "ground", withField(ground, key, undefined))}>
        ${t("setup.drop_key", { key, value })}
      <//>
    </div>`;
  });
}

export function Where() {
  const form = useForm();
  const { encounter } = form;
  const ground = isObject(encounter.ground) ? encounter.ground : {};
  // A second tap on the map brings back the ground that the first took away.
  const last = useRef({ draft: form.draft, ground });
  if (form.rules.ground || last.current.draft !== form.draft) last.current = { draft: form.draft, ground };

  /** @param {boolean} hasMap */
  const setMap = (hasMap) => form.set(encounter, "ground", hasMap ? undefined : last.current.ground);

  return html`<section class="setup-section" aria-labelledby="setup-where">
    <div class="setup-where-head">
      <h2 id="setup-where">${t("field.encounter.ground")}</h2>
      <${Check} label=${t("setup.map")} checked=${!form.rules.ground} onChange=${setMap} />
    </div>
    <div class="setup-where">
      ${
        form.rules.ground
          ? html`<${Measure} ground=${ground} name="distance" usual=${DISTANCES} none=${t("strip.in_melee")} />
              <${Measure} ground=${ground} name="abreast" usual=${WIDTHS} none=${t("strip.no_limit")} />`
          : html`<p class="serif muted">${t("setup.map_line")}</p>`
      }
    </div>
    <${StrayGround} ground=${ground} />
  </section>`;
}
