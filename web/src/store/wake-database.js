/**
 * The build puts this in the page's head, so that the browser opens its files while the scripts load.
 * It makes no database, and leaves every failure for database.js to report.
 */
try {
  const opening = indexedDB.open("roundcaller");
  opening.onupgradeneeded = () => opening.transaction?.abort();
  opening.onerror = (event) => event.preventDefault();
  opening.onsuccess = () => {
    const close = () => opening.result.close();
    opening.result.onversionchange = close;
    setTimeout(close, 5000);
  };
} catch {
  // Storage is blocked.
}
