/** The switch between light, dark and the system's choice. wear-theme.js does the wearing. */
import { Segmented } from "../parts/choices.js";
import { keyOf, writePreference } from "../parts/preferences.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";

const THEMES = ["light", "dark", "system"];

export function ThemeSwitch() {
  const [theme, setTheme] = useState(document.documentElement.dataset.theme);

  /** @param {string} choice */
  function choose(choice) {
    setTheme(choice);
    writePreference("theme", choice);
    // The browser tells every window but this one.
    dispatchEvent(new StorageEvent("storage", { key: keyOf("theme"), newValue: choice }));
  }

  const options = THEMES.map((value) => ({ value, label: t(`app.theme.${value}`) }));
  return html`<${Segmented} label=${t("app.theme")} options=${options} value=${theme} onChange=${choose} />`;
}
