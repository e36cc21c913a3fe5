import { withField } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { chosen, fieldOf, isOn } from "../encounter/form-data.js";
import { Segmented } from "../parts/choices.js";
import { html } from "../ui.js";
import { t } from "../words.js";
import { Labelled, ProblemText, withText } from "./fields.js";
import { useForm } from "./form.js";

/** How the sides come upon each other, which decides who can be surprised. */
export function Meeting() {
  const form = useForm();
  const { encounter } = form;
  const sides = encounter.sides;
  const field = fieldOf("encounter", "meeting");
  const problems = form.problemsOf(encounter);
  const meeting = problems.meeting ? undefined : (chosen(encounter.meeting, field.choices) ?? field.default);
  const names = sides.flatMap((side) => [side.name, side.team]).map(plainText);
  const ambushers = [...new Set([plainText(encounter.ambusher), ...names])].sort(
    (a, b) => names.indexOf(a) - names.indexOf(b),
  );

  /** @param {string} choice */
  function choose(choice) {
    const likely = sides.find((side) => !isOn(side.players))?.name;
    const ambusher = choice === "ambush" ? (encounter.ambusher ?? likely) : undefined;
    form.change(encounter, (current) => withField({ ...current, meeting: choice }, "ambusher", ambusher));
  }

  /** @param {object} props */
  const select = (props) => html`<select
    ...${props}
    value=${plainText(encounter.ambusher)}
    onChange=${withText((name) => form.set(encounter, "ambusher", name))}
  >
    ${ambushers.filter(Boolean).map((name) => html`<option value=${name}>${name}</option>`)}
  </select>`;

  return html`<section class="setup-section" aria-labelledby="setup-meeting">
    <h2 id="setup-meeting">${t("field.encounter.meeting")}</h2>
    <div class="setup-meeting">
      <${Segmented}
        label=${t("field.encounter.meeting")}
        options=${field.choices.map((value) => ({ value, label: t(`choice.meeting.${value}`) }))}
        value=${meeting}
        onChange=${choose}
      />
      ${meeting === "ambush" && html`<${Labelled} label=${t("field.encounter.ambusher")} problem=${problems.ambusher} control=${select} />`}
      ${meeting && html`<p class="serif muted">${t(`choice.meeting.${meeting}.line`)}</p>`}
      <${ProblemText} problem=${problems.meeting} />
    </div>
  </section>`;
}
