/** How the players' window and the referee's tab talk. The window asks every second, so either may be reloaded. */

/**
 * @typedef {object} Question
 * @property {"question"} type
 * @property {string} tab the referee's tab, by a name that outlasts its reloads
 * @property {string | null} fight with this, any tab that has that fight open may answer
 * @property {string | null} version of the board that the window has
 *
 * @typedef {object} Answer
 * @property {"answer" | "gone"} type
 * @property {string} tab
 * @property {string} page one loading of a tab, since a duplicated tab shares its name
 * @property {string | null} [fight]
 * @property {string} [version]
 * @property {string} [lang]
 * @property {Py.PlayersView | null} [seen] left out if the window has this version
 */

export const channel = new BroadcastChannel(`roundcaller-players ${new URL(".", location.href).pathname}`);
