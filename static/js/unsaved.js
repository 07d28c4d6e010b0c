// Asks before a page is left while its editor holds edits that are not saved.
//
// An editor is a form with data-editor. The server sets that to "edited" when it sends back a form it has not saved.
"use strict";

(() => {
  const form = document.querySelector("form[data-editor]");
  if (!form) return;
  const values = () => new URLSearchParams(new FormData(form)).toString();
  const opened = values();
  let mayLeave = false;
  const wouldLoseEdits = () => !mayLeave && (form.dataset.editor === "edited" || values() !== opened);

  form.addEventListener("submit", () => (mayLeave = true));
  form.addEventListener("input", () => (mayLeave = false));

  // Links are asked about here, since an iPhone ignores beforeunload.
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href]:not([href^="#"], [target], [hx-get])');
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || opensElsewhere || !wouldLoseEdits()) return;
    mayLeave = confirm("What you have changed here is not saved. Leave, and lose it?");
    if (!mayLeave) event.preventDefault();
  });

  addEventListener("beforeunload", (event) => {
    if (!wouldLoseEdits()) return;
    event.preventDefault();
    // Chrome before 119 asks only if this is set.
    event.returnValue = true;
  });
})();
