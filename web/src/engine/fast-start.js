/**
 * Have an image made, from which later visits and further workers start. It takes some seconds in a worker
 * of its own. A failure costs only speed, so it is logged and not shown.
 * @param {import("./engine.js").Engine} engine One that had to start plainly.
 * @returns {Promise<boolean>} Whether an image is now stored.
 */
export async function prepareFastStart(engine) {
  const maker = new Worker("src/engine/worker/image-maker.js", { type: "module" });
  try {
    await new Promise((resolve, reject) => {
      maker.onmessage = ({ data: failure }) => (failure ? reject(failure) : resolve(null));
      maker.onerror = (event) => reject(event.message);
      engine.installed().then((installed) => maker.postMessage(installed), reject);
    });
    return true;
  } catch (failure) {
    console.warn(`The next start will be a plain one. ${failure}`);
    return false;
  } finally {
    maker.terminate();
  }
}
