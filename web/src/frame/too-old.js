/**
 * The build puts this at the top of the page and of the players' window. A browser that is too old may not even
 * parse their scripts, so this one keeps to old syntax and has its own words. The page still tries to start,
 * since a backup may be possible.
 */
if (
  !("DecompressionStream" in window && "HTMLDialogElement" in window && "toSorted" in Array.prototype) ||
  (document.documentElement.hasAttribute("data-engine") && !("WebAssembly" in window && "Tag" in WebAssembly))
) {
  document.body.insertAdjacentHTML(
    "afterbegin",
    '<div class="too-old" role="alert">' +
      '<p lang="en">This browser is too old for Roundcaller, or has WebAssembly turned off. ' +
      "It needs Safari 16.4 (iOS or iPadOS 16.4), Chrome or Edge 112, Firefox 115, or later.</p>" +
      '<p lang="ja">このブラウザーは古すぎるか、WebAssembly が無効になっています。' +
      "Safari 16.4（iOS・iPadOS 16.4）、Chrome・Edge 112、Firefox 115 以降が必要です。</p></div>",
  );
}
