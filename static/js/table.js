// Choosing who rolls at the referee's table, and the referee's keys.
"use strict";

(() => {
  const PHONE = matchMedia("(max-width: 699px)");
  const { form, named } = roller;
  const ticked = () => named("character").filter((box) => box.checked);

  // Everyone and each group stand for the names under them: a tap ticks those present, and they follow the ticks.
  const present = (box) => [...box.closest(".group, .party").querySelectorAll("[data-present]")];
  const wholes = () => [...named("everyone"), ...named("group")];

  function followTicks() {
    for (const whole of wholes()) whole.checked = present(whole).length > 0 && present(whole).every((box) => box.checked);
  }

  // Those chosen stay chosen after a roll. The next name tapped then takes their place, and any after it joins that one.
  // That holds for a name that is ticked already, so that a name and then a skill always rolls for that name.
  let haveRolled = false;
  // What a phone scrolls to once the next odds are drawn, since drawing them changes the height of the roller.
  let wantedInView = null;
  document.addEventListener("rolled", () => (wantedInView = ".results .newest .result"));
  document.addEventListener("cleared", () => (haveRolled = true));

  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#roller .party")) return;
    const isWhole = wholes().includes(target);
    const meant = isWhole ? present(target) : [target];
    const others = ticked().filter((box) => !meant.includes(box));
    const isTicked = target.checked || haveRolled;
    if (haveRolled) for (const box of others) box.checked = false;
    for (const box of meant) box.checked = isTicked;
    wantedInView = isTicked && ticked().length === meant.length ? "#next-roll" : null;
    haveRolled = false;
    followTicks();
  }, true);

  // On a phone the skills lie below the party. Someone who is adding names one by one is left where they are.
  document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (!wantedInView || !detail.successful || !target.matches("#roller [data-preview]")) return;
    if (PHONE.matches) document.querySelector(wantedInView)?.scrollIntoView({ block: "nearest" });
    wantedInView = null;
  });

  // Someone who has just come home is not ticked, so Everyone must not go on standing for them.
  document.addEventListener("refreshed", () => form() && followTicks());

  // A group that is folded away stays so on this browser.
  const foldKey = (fold) => `folded ${location.pathname} ${fold.dataset.fold}`;
  for (const fold of document.querySelectorAll("[data-fold]")) fold.open = !localStorage.getItem(foldKey(fold));
  document.addEventListener("toggle", ({ target }) => {
    if (!target.matches("[data-fold]")) return;
    if (target.open) localStorage.removeItem(foldKey(target));
    else localStorage.setItem(foldKey(target), "yes");
  }, true);

  // Enter in the treasure's field shares it out, once the shares are on show. It must never roll.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.id !== "treasure") return;
    event.preventDefault();
    document.getElementById("share-out")?.click();
  });

  // An amount left in its field could be shared out a second time. Clearing removes the button, so it waits until
  // htmx has shown that button's reply.
  document.addEventListener("done", () => document.getElementById("treasure")?.value && setTimeout(roller.clear));
  document.addEventListener("cleared", () => {
    for (const field of named("treasure")) field.value = field.defaultValue = "";
  });

  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches('textarea, select, input:not([type="checkbox"], [type="radio"])');
    if (event.key === "Escape" && typing && event.target.closest("#roller")) event.target.blur();
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (!/^[a-z1-9]$/i.test(event.key) || document.querySelector("dialog[open]")) return;
    const control = document.querySelector(`[data-key="${event.key.toLowerCase()}"]`);
    if (!control) return;
    event.preventDefault();
    control.closest("details:not([open])")?.setAttribute("open", "");
    control.focus();
    control.click();
  });
})();
