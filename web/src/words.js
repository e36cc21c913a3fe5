/** The page's words, in the referee's language. */
import { isolated } from "./parts/direction.js";
import { readPreference, writePreference } from "./parts/preferences.js";
import { batch, computed, signal } from "./ui.js";

/** Each language under its own name, so that a reader of either can find the switch. */
export const LANGUAGES = { en: "English", ja: "日本語" };

/** A signal, so that whatever has drawn a word is drawn again in a new language. */
const catalogue = signal(/** @type {Record<string, string>} */ ({}));

export const language = signal("en");

/**
 * The words for a key, with `{placeholders}` filled in. A `count` picks `key.one` or `key.other`.
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 * @returns {string}
 */
export function t(key, values = {}) {
  const words = catalogue.value;
  const singular = values.count === 1 ? words[`${key}.one`] : undefined;
  const text = words[key] ?? singular ?? words[`${key}.other`] ?? key;
  return text.replace(/\{(\w+)\}/g, (whole, name) =>
    name in values ? isolated(String(values[name])) : whole,
  );
}

/**
 * Whether the catalogue has words for a key.
 * @param {string} key
 */
export function hasWords(key) {
  return key in catalogue.value;
}

/**
 * Names joined as the language joins them: "A, B and C".
 * @param {string[]} names
 */
export function listed(names) {
  return new Intl.ListFormat(language.value === "en" ? "en-GB" : language.value).format(names.map(isolated));
}

/** Making a format takes far longer than using it. */
const dates = computed(() => {
  const locale = navigator.languages.find((tag) => tag.startsWith(language.value)) ?? language.value;
  return new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
});

/** @param {number} time milliseconds since 1970 */
export function when(time) {
  return dates.value.format(new Date(time));
}

/** Load the language chosen on this device, or else the browser's. */
export function loadWords() {
  const wanted = [readPreference("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return showLanguage(wanted.find((code) => code && Object.hasOwn(LANGUAGES, code)) ?? "en");
}

/** @param {string} code */
export async function chooseLanguage(code) {
  await showLanguage(code);
  writePreference("language", code);
}

/**
 * Use a language without making it this device's choice.
 * @param {string} code
 */
export async function showLanguage(code) {
  const response = await fetch(`data/words.${code}.json`);
  const words = await response.json();
  document.documentElement.lang = code;
  batch(() => {
    catalogue.value = words;
    language.value = code;
  });
}
