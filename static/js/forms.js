// The dialog, and the conveniences of forms.
"use strict";

(() => {
  const dialog = document.querySelector("dialog");
  const content = document.getElementById("dialog");
  const floating = document.getElementById("notices");

  // A preview still due or on its way would paint over the answer, so none comes until more is typed in that form,
  // or until the form is cleared for its next use.
  const sent = new WeakSet();
  document.addEventListener("input", ({ target }) => sent.delete(target.form));
  document.addEventListener("cleared", ({ target }) => sent.delete(target));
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
  const PAIRS = [["skill", "other_skill"], ["days", "date"]];
  document.addEventListener("input", ({ target }) => {
    const paired = PAIRS.filter((pair) => pair.includes(target.name)).flat();
    for (const field of target.form?.querySelectorAll("[name]") ?? []) {
      if (field.name === target.name || !paired.includes(field.name)) continue;
      if (field.type === "radio") field.checked = false;
      else field.value = "";
    }
  });
  addEventListener("load", () => document.querySelector(':target input, [aria-invalid="true"]')?.focus());

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== content || !content.firstElementChild) return;
    if (!dialog.open) {
      for (const place of floating.children) place.replaceChildren();
      dialog.append(floating);
      dialog.showModal();
    }
    const fields = 'form :is(input:not([type="hidden"]), select, textarea)';
    const correcting = content.querySelector(".result");
    const first = content.querySelector('[aria-invalid="true"]') ?? (correcting ? null : content.querySelector("[autofocus]") ?? content.querySelector(fields));
    (first ?? content.querySelector(".actions > *, button")).focus();
  });

  function close() {
    document.getElementById("masthead").after(floating);
    dialog.close();
  }

  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    if (dialog.contains(floating)) close();
    content.replaceChildren();
    live.refresh();
  });

  document.addEventListener("done", () => (dialog.open ? close() : live.refresh()));

  document.addEventListener("click", (event) => {
    const { target } = event;
    for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.firstElementChild.contains(target)) menu.open = false;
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
