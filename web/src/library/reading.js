/** Having Python read files of creatures, part by part. Long work is shared with further interpreters. */
import { engine, startEngine } from "../engine/client.js";
import { base64Of } from "../parts/files.js";
import { messageOf } from "../parts/toasts.js";
import { t } from "../words.js";

/** @typedef {import("../store/creatures.js").Creature} Creature */
/** @typedef {Py.SaidRemark} Remark */
/** @typedef {{source?: string, creatures: Creature[], remarks: Remark[]}} Part */
/** @typedef {{file: number, start: number, part?: Part}} Job */

/** Python's limit, so that a larger file is refused without being sent. */
const MOST_BYTES = 50_000_000;
const AT_A_TIME = 50;
/** A helper takes a second or two to start, and a tablet has little memory for them. */
const JOBS_WORTH_HELP = 12;
const MOST_HELPERS = 2;

/**
 * @param {File[]} files
 * @param {(done: number, total: number) => void} onProgress in creatures, or in files if there are several
 * @param {AbortSignal} signal
 * @returns {Promise<Part[]>} in the order of the files
 */
export async function readFiles(files, onProgress, signal) {
  /** @type {Job[]} */
  const jobs = files.map((_, file) => ({ file, start: 0 }));
  const waiting = [...jobs];
  /** @type {Promise<void>[]} */
  const underWay = [];
  /** @type {(typeof engine)[]} */
  const helpers = [];
  let done = 0;

  /** @param {typeof engine} python @param {Job} job @param {boolean} isOpen */
  async function read(python, job, isOpen) {
    const file = files[job.file];
    const named = (/** @type {string} */ cause) => t("library.in_file", { file: file.name, cause });
    try {
      if (file.size > MOST_BYTES) throw new Error(t("library.too_large", { megabytes: MOST_BYTES / 1e6 }));
      const range = { start: job.start, stop: job.start + AT_A_TIME };
      const part = await python.call(
        "library.read_book",
        isOpen ? range : { ...range, base64: await base64Of(file) },
      );
      const remarks = part.remarks.map((each) => ({
        ...each,
        message: named(each.message),
      }));
      job.part = { ...part, remarks };
      if (job.start === 0) queueTheRest(job.file, part.total);
      if (files.length === 1) done += Math.min(range.stop, part.total) - range.start;
      else if (job.start === 0) done += 1;
      onProgress(done, files.length === 1 ? part.total : files.length);
    } catch (error) {
      job.part = { creatures: [], remarks: [{ kind: "unread", message: named(messageOf(error)) }] };
    }
  }

  /** @param {number} file @param {number} total */
  function queueTheRest(file, total) {
    const rest = [];
    for (let start = AT_A_TIME; start < total; start += AT_A_TIME) rest.push({ file, start });
    jobs.push(...rest);
    waiting.unshift(...rest);
    const wanted =
      waiting.length < JOBS_WORTH_HELP ? 0 : Math.min(MOST_HELPERS, navigator.hardwareConcurrency - 1);
    while (helpers.length < wanted) {
      const helper = startEngine();
      helpers.push(helper);
      // It takes no job until it has answered, so one that never starts holds nothing up.
      helper.call("library.close_book").then(
        () => work(helper),
        () => {},
      );
    }
  }

  /** @param {typeof engine} python */
  async function work(python) {
    let open = -1;
    for (let job = waiting.shift(); job && !signal.aborted; job = waiting.shift()) {
      const reading = read(python, job, open === job.file);
      underWay.push(reading);
      await reading;
      open = job.part?.source ? job.file : -1;
    }
  }

  // A helper's last job may open a file that has more parts.
  while (!signal.aborted && jobs.some((job) => !job.part)) {
    await work(engine);
    await Promise.all(underWay);
  }
  for (const helper of helpers) helper.stop();
  await engine.call("library.close_book");
  return jobs.sort((a, b) => a.file - b.file || a.start - b.start).flatMap((job) => job.part ?? []);
}
