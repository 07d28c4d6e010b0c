// The dialog, notices, and making each tap act once.
"use strict";

(() => {
  const DOUBLE_TAP = 500;
  const dialog = document.querySelector("dialog");
  const content = document.getElementById("dialog");
  const notice = document.getElementById("notice");
  const changes = ({ elt, verb, requestConfig }) =>
    (verb ?? requestConfig.verb) === "post" && !elt.hasAttribute("data-preview");
  let last = {};

  function warn(words) {
    const message = Object.assign(document.createElement("p"), { className: "notice refused", textContent: words });
    notice.replaceChildren(message);
  }

  document.addEventListener("htmx:confirm", (event) => {
    const { elt } = event.detail;
    if (!changes(event.detail)) return;
    const button = event.detail.triggeringEvent?.submitter ?? elt;
    const doubled = last.button === button && (last.waiting || Date.now() - last.time < DOUBLE_TAP);
    if (doubled) return event.preventDefault();
    last = { button, time: Date.now(), waiting: true };
  });
  document.addEventListener("input", () => (last.time = 0));

  // A preview still due or on its way would paint over the answer, so none comes until more is typed in that form.
  const sent = new WeakSet();
  document.addEventListener("input", ({ target }) => sent.delete(target.form));
  document.addEventListener("htmx:beforeRequest", (event) => {
    const { target } = event;
    const preview = target.matches("form") && target.querySelector("[data-preview]");
    if (preview) {
      sent.add(target);
      htmx.trigger(preview, "htmx:abort");
    } else if (target.hasAttribute("data-preview") && sent.has(target.closest("form"))) {
      event.preventDefault();
    }
  });

  // Each pair is two ways to say one thing, so filling in either clears the other.
  const PAIRS = [["skill", "other_skill"], ["difficulty", "chance"], ...[0, 1, 2].map((n) => ["days", `date_${n}`])];
  document.addEventListener("input", ({ target }) => {
    const paired = PAIRS.filter((pair) => pair.includes(target.name)).flat();
    for (const field of target.form?.querySelectorAll("[name]") ?? []) {
      if (field.name === target.name || !paired.includes(field.name)) continue;
      if (field.type === "radio") field.checked = false;
      else field.value = "";
    }
  });
  addEventListener("load", () => document.querySelector(':target input, [aria-invalid="true"]')?.focus());

  // Once a request is answered its key is spent. One that got no answer keeps it, so trying again is safe.
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (!changes(detail.requestConfig)) return;
    last.waiting = false;
    const { elt } = detail.requestConfig;
    const key = (elt.form ?? elt).querySelector('[name="key"]');
    if (key && detail.xhr.status < 500) key.value = crypto.getRandomValues(new Uint32Array(4)).join("");
  });

  for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(name, ({ detail }) => {
      if (detail.elt.hasAttribute("data-preview")) return;
      last.waiting = false;
      warn(
        detail.xhr.status
          ? "The server could not do that. Try again in a moment."
          : "No answer from the server. Try again: it will count only once.",
      );
    });
  }

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== content || !content.firstElementChild) return;
    if (!dialog.open) {
      notice.replaceChildren();
      dialog.append(notice);
      dialog.showModal();
    }
    const fields = 'form :is(input:not([type="hidden"]), select, textarea)';
    const correcting = content.querySelector(".result");
    const first = content.querySelector('[aria-invalid="true"]') ?? (correcting ? null : content.querySelector(fields));
    (first ?? content.querySelector(".actions > *, button")).focus();
  });

  function close() {
    document.body.append(notice);
    dialog.close();
  }

  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    if (dialog.contains(notice)) close();
    content.replaceChildren();
    live.refresh();
  });

  document.addEventListener("done", () => (dialog.open ? close() : live.refresh()));

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (dialog.open && target.closest("[data-close]")) {
      event.preventDefault();
      close();
    } else if (target.closest("[data-print]")) {
      print();
    } else if (target.dataset.copy) {
      // The newer clipboard API needs HTTPS, which a home network lacks.
      document.getElementById(target.dataset.copy).select();
      if (document.execCommand("copy")) target.textContent = "Copied";
    }
  });
})();
