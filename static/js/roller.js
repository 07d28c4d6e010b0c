// The roller's conveniences, on the table and on a sheet. It rolls without any of them.
"use strict";

const roller = (() => {
  const YEAR = 365 * 24 * 3600;
  // On the table those chosen outlast a roll. These parts stay until they are drawn afresh, so that nothing jumps.
  const LASTING = "#offers, #checking, #chosen-links, #next-roll #odds";
  const form = () => document.getElementById("roller");
  const named = (name) => [...form().querySelectorAll(`[name="${name}"]`)];
  const foresee = () => htmx.trigger(form(), "foresee");

  // The server reads this cookie to draw the choice on the next page.
  function keepChoice(choice) {
    const { cookie, path } = choice.dataset;
    document.cookie = `${cookie}=${choice.value}; path=${path}; max-age=${YEAR}; samesite=lax`;
  }

  document.addEventListener("input", ({ target }) => {
    if (!form() || target.form !== form()) return;
    if (target.name === "visibility") keepChoice(target);
    if (target.name === "difficulty") for (const box of named("difficulty")) box.checked &&= box === target;
    if (target.name === "opponent" && target.value === "typed") form().elements.against.focus();
    if (target.name === "opponent" && !target.value) form().elements.against.value = "";
  }, true);

  // What is tapped is shown at once, without the wait that typing has.
  document.addEventListener("input", ({ target }) => {
    if (form() && target.form === form()) htmx.trigger(form(), target.matches('select, [type="checkbox"], [type="radio"]') ? "foresee" : "typed");
  });

  // More stays open on this browser for someone who uses it, such as a player with real dice.
  const more = document.querySelector("[data-remembered]");
  if (more && localStorage.getItem("more")) more.open = true;
  document.addEventListener("click", ({ target }) => {
    const fold = target.closest("[data-remembered] > summary")?.parentElement;
    if (fold) localStorage.setItem("more", fold.open ? "" : "open");
  });

  // Who sees a roll stays as it was set: falling back to public could give a secret away.
  function clear() {
    const visibility = form().elements.visibility.value;
    const chosen = new Set(form().querySelectorAll(".party :checked"));
    form().reset();
    for (const box of form().querySelectorAll('.party [type="checkbox"]')) box.checked = chosen.has(box);
    document.getElementById("rarely").open = Boolean(localStorage.getItem("more"));
    document.getElementById("rarest").open = false;
    // Public opens up a skill that is usually hidden, and that holds for one roll only.
    if (visibility === "public") form().elements.visibility.selectedIndex = 0;
    else form().elements.visibility.value = visibility;
    for (const part of form().querySelectorAll(`[data-keep]:not(option, ${LASTING})`)) part.replaceChildren();
    form().dispatchEvent(new Event("cleared", { bubbles: true }));
    // The odds on offer were for the terms that have just been cleared.
    if (chosen.size) setTimeout(foresee);
  }

  document.addEventListener("rolled", () => {
    clear();
    // The reply is patched in after this event. The next frame shows it, and the refresh starts outside that work.
    queueMicrotask(() => {
      live.announce();
      document.querySelector(".results .newest .result")?.scrollIntoView({ block: "nearest" });
    });
    setTimeout(live.refresh);
  });

  document.addEventListener("click", (event) => {
    if (!event.target.matches("#roller [data-clear]")) return;
    event.preventDefault();
    clear();
    // Clearing counts as typing, so that the next press of Again is not taken for a double tap.
    form().elements.modifier.dispatchEvent(new Event("input", { bubbles: true }));
    document.getElementById("again").focus();
  });

  // Enter in a waiting row's dice rolls for that row, though the rows of a call share one form.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".ask input")) return;
    event.preventDefault();
    event.target.closest(".ask").querySelector("button").click();
  });

  document.addEventListener("htmx:afterRequest", ({ target }) => {
    const error = target === form() && target.querySelector(".error");
    if (error) error.scrollIntoView({ block: "center" });
  });

  document.addEventListener("refreshed", () => {
    // A rank or a usual share may have changed under what is on show.
    if (form()?.querySelector(".prospect, .party :checked") && !form().querySelector(".error")) foresee();
  });

  return { form, named, clear };
})();
