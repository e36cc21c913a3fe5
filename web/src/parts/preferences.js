/** What this device prefers. These are read without waiting, since the first picture depends on them. */

/** @typedef {"language" | "theme" | "welcome" | "rules" | "storage_warning"} Preference */

/** @param {Preference} name */
export const keyOf = (name) => `roundcaller.${name}`;

/** @param {Preference} name */
export function readPreference(name) {
  try {
    return localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

/**
 * @param {Preference} name
 * @param {string} value
 */
export function writePreference(name, value) {
  try {
    localStorage.setItem(keyOf(name), value);
  } catch {
    // Storage is blocked, so the choice lasts for this visit.
  }
}
