/**
 * On a first visit Python starts before there is a service worker. What it downloads is left in a cache,
 * from which the service worker takes it instead of downloading it a second time.
 */

const DOWNLOADS = "roundcaller-downloads";
const WAIT_LIMIT_MS = 10_000;

/**
 * Keep whatever is fetched from now on.
 * @returns {() => Response[]} Stops, and gives what was kept.
 */
export function keepDownloads() {
  const plainFetch = self.fetch;
  /** @type {Response[]} */
  const copies = [];
  let keeping = true;
  self.fetch = async (resource, options) => {
    const response = await plainFetch(resource, options);
    if (keeping && response.ok) copies.push(response.clone());
    return response;
  };
  return () => {
    keeping = false;
    return copies.splice(0);
  };
}

/**
 * Resolves once they are stored, or that has stalled.
 * @param {Response[]} downloads
 */
export function storeDownloads(downloads) {
  const stalled = new Promise((resolve) => setTimeout(resolve, WAIT_LIMIT_MS));
  return Promise.race([Promise.all(downloads.map(store)), stalled]);
}

/** @param {Response} response */
async function store(response) {
  try {
    const copy = new Response(await response.arrayBuffer(), { headers: response.headers });
    await (await caches.open(DOWNLOADS)).put(response.url, copy);
  } catch (error) {
    // The service worker will ask the network, and the page will say if it cannot store either.
    console.warn(`${response.url} will be downloaded again. ${error}`);
  }
}
