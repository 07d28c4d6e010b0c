// The roller's conveniences, and the referee's keys. It rolls without any of them.
"use strict";

(() => {
  const YEAR = 365 * 24 * 3600;
  const roller = () => document.getElementById("roller");
  const named = (name) => [...roller().querySelectorAll(`[name="${name}"]`)];

  // The server reads this cookie to draw the choice on the next page.
  function keepChoice(choice) {
    const { cookie, path } = choice.dataset;
    document.cookie = `${cookie}=${choice.value}; path=${path}; max-age=${YEAR}; samesite=lax`;
  }

  // Everyone and each group stand for the names under them: a tap ticks those present, and they follow the ticks.
  const present = (box) => [...box.closest(".group, .party").querySelectorAll("[data-present]")];
  const wholes = () => [...named("everyone"), ...named("group")];

  function followTicks() {
    for (const whole of wholes()) whole.checked = present(whole).length > 0 && present(whole).every((box) => box.checked);
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#roller")) return;
    if (target.name === "visibility") keepChoice(target);
    if (wholes().includes(target)) for (const box of present(target)) box.checked = target.checked;
    if (!target.closest(".party")) return;
    followTicks();
    // The skills on offer are the next thing tapped, so they are fetched without the wait that typing has.
    htmx.trigger(roller(), "foresee");
  }, true);

  // A group that is folded away stays so on this browser.
  const foldKey = (fold) => `folded ${location.pathname} ${fold.dataset.fold}`;
  for (const fold of document.querySelectorAll("[data-fold]")) fold.open = !localStorage.getItem(foldKey(fold));
  document.addEventListener("toggle", ({ target }) => {
    if (!target.matches("[data-fold]")) return;
    if (target.open) localStorage.removeItem(foldKey(target));
    else localStorage.setItem(foldKey(target), "yes");
  }, true);

  // Who sees a roll stays as it was set: falling back to public could give a secret away.
  function clear() {
    const visibility = roller().elements.visibility.value;
    roller().reset();
    document.getElementById("rarely").open = false;
    // Public opens up a skill that is usually hidden, and that holds for one roll only.
    if (visibility === "public") roller().elements.visibility.selectedIndex = 0;
    else roller().elements.visibility.value = visibility;
    for (const part of roller().querySelectorAll("[data-keep]:not(option)")) part.replaceChildren();
  }

  document.addEventListener("rolled", () => {
    clear();
    setTimeout(() => {
      live.announce();
      document.querySelector(".results .outcome")?.scrollIntoView({ block: "nearest" });
    });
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

  // Enter in the treasure's field shares it out, once the shares are on show. It must never roll.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.id !== "treasure") return;
    event.preventDefault();
    document.getElementById("share-out")?.click();
  });

  // An amount left in its field could be shared out a second time. Clearing removes the button, so it waits until
  // htmx has shown that button's reply.
  document.addEventListener("done", () => document.getElementById("treasure")?.value && setTimeout(clear));

  // Enter in a waiting row's dice rolls for that row, though the rows of a call share one form.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".ask input")) return;
    event.preventDefault();
    event.target.closest(".ask").querySelector("button").click();
  });

  document.addEventListener("htmx:afterRequest", ({ target }) => {
    if (target === roller()) target.querySelector(".error")?.scrollIntoView({ block: "center" });
  });

  // A group's rows arrive under the skills, where the bar may cover them. Only the first few are brought into view,
  // so that a large group does not push the skills off the screen.
  const ROWS_SHOWN = 3;
  let skillWasTapped = false;
  document.addEventListener("input", ({ target }) => { skillWasTapped = target.matches(".offer input"); });
  document.addEventListener("htmx:afterRequest", ({ target }) => {
    if (!skillWasTapped || !target.matches("#roller [data-preview]")) return;
    const rows = [...roller().querySelectorAll("#group .prospect")].slice(0, ROWS_SHOWN);
    rows.at(-1)?.scrollIntoView({ block: "nearest" });
    skillWasTapped = rows.length === 0;
  });

  document.addEventListener("refreshed", () => {
    if (!roller()) return;
    // Someone who has just come home is not ticked, so Everyone must not go on standing for them.
    followTicks();
    // A rank or a usual share may have changed under what is on show.
    if (roller().querySelector(".prospect, .offer, #share-out") && !roller().querySelector(".error")) htmx.trigger(roller(), "foresee");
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
