import { html, useId } from "../ui.js";

/**
 * One of a few values, side by side. Native radio buttons underneath give the arrow keys.
 * @template T
 * @param {{label: string, options: {value: T, label: string}[], value: T, onChange: (value: T) => void}} props
 */
export function Segmented({ label, options, value, onChange }) {
  const name = useId();
  return html`<div class="segmented" role="radiogroup" aria-label=${label}>
    ${options.map(
      (option) => html`<label>
        <input type="radio" name=${name} checked=${option.value === value} onChange=${() => onChange(option.value)} />
        <span>${option.label}</span>
      </label>`,
    )}
  </div>`;
}

/**
 * A small button; with `pressed` it is a toggle.
 * @param {{pressed?: boolean, children?: import("../ui.js").Children}} props
 */
export function Chip({ pressed, children, ...rest }) {
  return html`<button type="button" class="chip" aria-pressed=${pressed} ...${rest}>${children}</button>`;
}

/**
 * A labelled check box with a full-sized target.
 * @param {{label: string, checked: boolean, onChange: (checked: boolean) => void}} props
 */
export function Check({ label, checked, onChange, ...rest }) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const change = (event) => onChange(event.currentTarget.checked);
  return html`<label class="check"><input type="checkbox" checked=${checked} onChange=${change} ...${rest} />${label}</label>`;
}
