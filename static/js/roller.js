// The roller's conveniences, and the referee's keys. It rolls without any of them.
"use strict";

(() => {
  const YEAR = 365 * 24 * 3600;
  const roller = () => document.getElementById("roller");
  const named = (name) => [...roller().querySelectorAll(`[name="${name}"]`)];

  // The server reads this cookie to draw the choice on the next page.
  function keepChoice(radio) {
    const { cookie, path } = radio.closest("fieldset").dataset;
    document.cookie = `${cookie}=${radio.value}; path=${path}; max-age=${YEAR}; samesite=lax`;
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#roller")) return;
    const party = named("character").filter((box) => !box.hasAttribute("data-hidden"));
    if (target.name === "visibility") keepChoice(target);
    if (target.name === "everyone") party.forEach((box) => (box.checked = target.checked));
    if (target.name === "character") named("everyone")[0].checked = party.every((box) => box.checked);
  });

  // Who sees a roll stays as it was set: falling back to public could give a secret away.
  function clear() {
    const visibility = roller().elements.visibility.value;
    roller().reset();
    // Public opens up a skill that is usually hidden, and that holds for one roll only.
    if (visibility === "public") named("visibility")[0].checked = true;
    else roller().elements.visibility.value = visibility;
    for (const part of roller().querySelectorAll("[data-keep]")) part.replaceChildren();
  }

  document.addEventListener("rolled", () => {
    clear();
    setTimeout(live.announce);
    live.refresh();
  });

  document.addEventListener("click", (event) => {
    if (!event.target.matches("#roller [data-clear]")) return;
    event.preventDefault();
    clear();
    // Clearing counts as typing, so that the next press of Again is not taken for a double tap.
    roller().dispatchEvent(new Event("input", { bubbles: true }));
    document.getElementById("again").focus();
  });

  // Enter in a waiting row's dice rolls for that row, though the rows of a call share one form.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".ask input")) return;
    event.preventDefault();
    event.target.closest(".ask").querySelector("button").click();
  });

  document.addEventListener("htmx:afterRequest", ({ target }) => {
    if (target === roller()) target.querySelector(".error")?.scrollIntoView({ block: "center" });
  });

  // A rank may have changed under the odds on show.
  document.addEventListener("refreshed", () => {
    if (roller()?.querySelector(".prospect") && !roller().querySelector(".error")) htmx.trigger(roller(), "foresee");
  });

  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches('textarea, select, input:not([type="checkbox"], [type="radio"])');
    if (event.key === "Escape" && typing && event.target.closest("#roller")) event.target.blur();
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (!/^[a-z1-9]$/i.test(event.key) || document.querySelector("dialog[open]")) return;
    const control = document.querySelector(`[data-key="${event.key.toLowerCase()}"]`);
    if (!control) return;
    event.preventDefault();
    control.focus();
    control.click();
  });
})();
