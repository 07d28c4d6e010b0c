// Keeps the page current. The socket says only that something has changed; the page then fetches itself.
"use strict";

const live = (() => {
  const POLL = 5000;
  const RETRY = 2000;
  const UNSETTLED_POLL = 1500;
  const SEAT_LOST = 4403;
  const main = document.getElementById("main");
  const offline = document.getElementById("offline");
  const lines = () => [...main.querySelectorAll("[data-line]")];
  const seen = new Set(lines().map((line) => line.dataset.line));
  let socket, busy, wanted, failed, leaving;

  // Each new line draws the eye, and is spoken once however many places show it.
  function announce() {
    const fresh = lines().filter((line) => !seen.has(line.dataset.line));
    const words = new Map(fresh.map((line) => [line.dataset.line, line.dataset.say]));
    for (const id of words.keys()) seen.add(id);
    if (words.size) document.getElementById("announcer").textContent = [...new Set(words.values())].join(". ");
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const line of fresh) {
      line.animate({ backgroundColor: ["rgb(200 140 40 / 35%)", "transparent"] }, 1600);
      line.querySelector(".face")?.animate({ rotate: ["-200deg", "0deg"] }, { duration: 350, easing: "ease-out" });
    }
  }

  async function refresh() {
    if (!main.hasAttribute("data-live") || leaving) return;
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      failed = await fetchPage().then(() => false, () => true);
    }
    busy = false;
    showState();
  }

  async function fetchPage() {
    // The server leaves out the parts whose versions the page holds.
    const held = [...document.querySelectorAll("[data-version]")].map((part) => part.dataset.version);
    const headers = { "Held-Parts": held.join(" ") };
    const reply = await fetchInTime(location.href, { headers, cache: "no-store" });
    if (reply.status >= 500) throw new Error(reply.statusText);
    if (reply.redirected || !reply.ok) {
      // This page's own form may have deleted what the page shows. Its reply then says where to go.
      const awaitingReply = document.querySelector("form.htmx-request");
      if (!leaving && !awaitingReply) location.reload();
      return;
    }
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    // The hidden form's CSRF token changes when another tab signs in as someone else.
    for (const id of ["masthead", "main", "tap"]) patch(document.getElementById(id), page.getElementById(id));
    // The title tells a player in another tab that the referee has called for a roll.
    document.title = page.title;
    htmx.process(main);
    announce();
    document.dispatchEvent(new Event("refreshed"));
  }

  function showState() {
    offline.hidden = !failed && (!main.dataset.live || socket?.readyState === WebSocket.OPEN);
    offline.textContent = failed
      ? "Offline. This page will catch up by itself, unless the site has moved."
      : "No live connection. This page checks for news every few seconds.";
  }

  function connect() {
    if (socket) {
      socket.onclose = null;
      socket.close();
    }
    const opened = (socket = new WebSocket(location.origin.replace("http", "ws") + main.dataset.live));
    socket.onopen = socket.onmessage = refresh;
    socket.onclose = ({ code }) => {
      if (code === SEAT_LOST || offline.hidden) refresh();
      setTimeout(() => socket === opened && connect(), RETRY * (0.5 + Math.random()));
    };
  }

  if (main.dataset.live) {
    connect();
    setInterval(() => (failed || socket.readyState !== WebSocket.OPEN) && refresh(), POLL);
    // The socket says nothing of work in the background, such as a post on its way to Discord.
    setInterval(() => !document.hidden && main.querySelector("[data-unsettled]") && refresh(), UNSETTLED_POLL);
    // A socket that slept may look open long after it has died.
    addEventListener("online", connect);
    addEventListener("offline", refresh);
    document.addEventListener("visibilitychange", () => document.hidden || connect());
    document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
      if (detail.xhr.getResponseHeader("HX-Redirect")) leaving = true;
    });
    addEventListener("pagehide", () => (leaving = true));
    addEventListener("pageshow", () => (leaving = false));
  }
  return { refresh, announce };
})();
