// The messages that float above the page. The server's replies go in #notice, and a caution stays beside them.
"use strict";

const notices = (() => {
  function show(place, words, className) {
    const message = Object.assign(document.createElement("p"), { className, textContent: words });
    document.getElementById(place).replaceChildren(message);
  }

  return {
    say: (words) => show("notice", words, "notice"),
    warn: (words) => show("notice", words, "notice refused"),
    withdrawWarning: () => document.querySelector("#notice .refused")?.remove(),
    caution: (words) => show("caution", words, "notice"),
  };
})();
