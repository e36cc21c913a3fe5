/** Notes that this tab leaves for itself. Unlike the database's, these writes are done before a reload can cut in. */

/** @typedef {"place" | "edit" | "room" | "party" | "summary" | "key" | "tab"} Note */

/**
 * @param {Note} name
 * @returns {any}
 */
export function readNote(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`roundcaller.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Note} name
 * @param {unknown} value
 */
export function writeNote(name, value) {
  try {
    sessionStorage.removeItem(`roundcaller.${name}`);
    if (value) sessionStorage.setItem(`roundcaller.${name}`, JSON.stringify(value));
  } catch {
    // The database gets it too, a moment later.
  }
}
