/**
 * The build puts this in the page's head, so that Python's worker starts while the page's script loads.
 * client.js takes the worker over. If it has failed by then, the engine makes another and reports the error.
 */
try {
  const worker = new Worker("src/engine/worker/main.js", { type: "module" });
  worker.onerror = () => Reflect.deleteProperty(window, "firstWorker");
  Reflect.set(window, "firstWorker", worker);
} catch {
  // too-old.js says what the browser lacks.
}
