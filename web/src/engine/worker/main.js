/** The Python worker: one message in, one message out. */
import { keepDownloads, storeDownloads } from "./first-download.js";
import { InstallError, Interpreter } from "./interpreter.js";

export { refused } from "./wasm-gc-guard.js";

/** @type {Interpreter} */
let interpreter;

/** @param {MessageEvent<import("./messages.js").Start | import("./messages.js").Request>} event */
self.onmessage = async ({ data }) => {
  if (data.type === "start") await start(data);
  else post(await answer(data));
};

/** @param {import("./messages.js").FromWorker} message */
function post(message) {
  self.postMessage(message);
}

/** @param {import("./messages.js").Start} message */
async function start(message) {
  const endKeeping = message.keep ? keepDownloads() : undefined;
  try {
    interpreter = await Interpreter.start(message, (step, progress, fast) =>
      post({ type: "progress", step, progress, fast }),
    );
  } catch (error) {
    console.warn(String(error));
    return post({ type: "dead", detail: lastLine(error) });
  }
  post({ type: "ready" });
  const downloads = endKeeping?.() ?? [];
  // An image means that this browser has stored the runtime before.
  if (!interpreter.fromImage) await storeDownloads(downloads);
  post({ type: "downloads-kept" });
}

/**
 * @param {import("./messages.js").Request} request
 * @returns {Promise<import("./messages.js").FromWorker>}
 */
async function answer(request) {
  try {
    return { type: "reply", reply: await carryOut(request) };
  } catch (error) {
    const detail = lastLine(error);
    if (error instanceof InstallError) return { type: "fault", key: "engine.need_failed", detail };
    console.error(String(error));
    // Anything but a Python exception has come up through the interpreter, and left it unusable.
    const survived = error instanceof Error && error.name === "PythonError";
    return survived ? { type: "fault", key: "engine.fault", detail } : { type: "dead", detail };
  }
}

/** @param {import("./messages.js").Request} request */
function carryOut(request) {
  switch (request.type) {
    case "call":
      return interpreter.call(request.request);
    case "need":
      return interpreter.need(request.name);
    case "installed":
      return interpreter.installed();
  }
}

/** A traceback ends with its cause. @param {unknown} error */
function lastLine(error) {
  return String(error).trim().split("\n").at(-1) ?? "";
}
