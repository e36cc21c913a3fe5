/**
 * A key for each row of a preview, from its name, since every edit of the text makes the rows anew.
 * @param {(string | undefined)[]} names
 */
export function rowsOf(names) {
  const seen = new Map();
  return names.map((name) => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return `${seen.get(name)} ${name}`;
  });
}
