/** A backup is JSON with each record on a line of its own, so that one of any size is never a single string. */

/**
 * @param {object} head the fields that are not lists
 * @param {Record<string, BlobPart[]>} lists each record's JSON
 */
export function backupText(head, lists) {
  const parts = Object.entries(lists).flatMap(([name, records]) => [
    `,\n"${name}":[`,
    ...records.flatMap((record, n) => [n > 0 ? ",\n" : "\n", record]),
    "\n]",
  ]);
  return new Blob([JSON.stringify(head).slice(0, -1), ...parts, "}\n"]);
}

/**
 * Any JSON file's value. Throws `SyntaxError` if it is not JSON.
 * @param {Blob} file
 * @returns {Promise<any>}
 */
export async function parseByLines(file) {
  const records = /** @type {unknown[]} */ ([]);
  const rest = /** @type {string[]} */ ([]);
  for await (const line of linesOf(file)) {
    const [, text, comma] = (rest.length > 0 && /^(\{".*\})(,?)\r?$/s.exec(line)) || [];
    try {
      const record = text && JSON.parse(text);
      rest.push(record ? `{"\\n":${records.push(record) - 1}}${comma}` : line);
    } catch {
      // It is not a whole record, so it is parsed with the lines around it.
      rest.push(line);
    }
  }
  const withRecords = (/** @type {string} */ _key, /** @type {any} */ value) =>
    records[value?.["\n"]] ?? value;
  return JSON.parse(rest.join("\n"), records.length > 0 ? withRecords : undefined);
}

/** @param {Blob} file */
async function* linesOf(file) {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [first, ...others] = chunk.value.split("\n");
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  yield unfinished;
}
