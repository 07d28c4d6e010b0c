// Makes each tap that changes something count exactly once, and says so whenever one is not sent.
//
// Each such request carries a new key. If its reply is lost, the page asks the server whether that key arrived, and
// sends no other change until it knows. The keys in doubt are kept in sessionStorage, so a reload asks too.
"use strict";

(() => {
  const DOUBLE_TAP = 500;
  const ASK_AGAIN = 2000;
  const STORE = "unanswered";
  const KEY_HEADER = "Idempotency-Key";
  const FORBIDDEN = 403;
  const DISK_FULL = 507;

  // What each request that is on its way was sent by, and the button that sent it, by its key.
  const underWay = new Map();
  let lastTap = {};
  let ignoredTaps = 0;
  let settling = null;

  const isChange = ({ elt, verb }) => verb === "post" && !elt.hasAttribute("data-preview");
  const isRoller = (sender) => sender.id === "roller";
  const unanswered = () => JSON.parse(sessionStorage.getItem(STORE) ?? "[]");
  const lost = () => unanswered().filter(({ key }) => !underWay.has(key));
  const remember = (change) => sessionStorage.setItem(STORE, JSON.stringify([...unanswered(), change]));
  const forget = (key) => sessionStorage.setItem(STORE, JSON.stringify(unanswered().filter((c) => c.key !== key)));

  // The browser counts quick clicks on one spot, whatever has moved there meanwhile.
  let sameSpot = false;
  document.addEventListener("click", (event) => (sameSpot = event.detail > 1), true);

  // Another button can count, since a roll closes up the roller and can leave a different one under the finger.
  function isDoubleTap(sender) {
    if ([...underWay.values()].includes(sender)) return true;
    return (lastTap.sender === sender || sameSpot) && Date.now() - lastTap.time < DOUBLE_TAP;
  }

  document.addEventListener("htmx:confirm", (event) => {
    if (!isChange(event.detail)) return;
    const sender = event.detail.elt;
    const button = event.detail.triggeringEvent?.submitter ?? sender;
    if (isDoubleTap(sender)) {
      event.preventDefault();
      ignoredTaps += 1;
      const taps = ignoredTaps === 1 ? "One tap" : `${ignoredTaps} taps`;
      notices.caution(`${taps} came too soon after another, and did not count.`);
      return;
    }
    if (Date.now() - lastTap.time > ASK_AGAIN) ignoredTaps = 0;
    lastTap = { sender, time: Date.now(), label: (button.dataset.label ?? button.textContent).trim() };
    if (lost().length) {
      // This may be a second try at the lost change, so it goes only if that one did not arrive.
      event.preventDefault();
      lastTap.followsOtherLoss = lost().some(({ label, rolls }) => (rolls ? !isRoller(sender) : label !== lastTap.label));
      settle().then((mayGo) => mayGo && event.detail.issueRequest(true));
    }
  });

  // A button pressed again after more typing is a new request, however quick.
  document.addEventListener("input", () => (lastTap.sender = null));

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (isChange(detail)) detail.headers[KEY_HEADER] = crypto.getRandomValues(new Uint32Array(4)).join("-");
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    const { elt: sender, headers } = detail.requestConfig;
    const key = headers[KEY_HEADER];
    if (!key) return;
    underWay.set(key, sender);
    remember({ key, label: lastTap.label, page: location.href, rolls: isRoller(sender) });
    // An earlier warning would be read as this tap's. News of some other lost change has only just come, so it stays.
    if (!lastTap.followsOtherLoss) notices.withdrawWarning();
    detail.xhr.addEventListener("loadend", () => {
      underWay.delete(key);
      // A proxy may answer 502 or 504 for a request that went on to succeed. A full disk is a plain refusal.
      const { status } = detail.xhr;
      const answered = (status > 0 && status < 500) || status === DISK_FULL;
      if (answered) forget(key);
      else settle();
    });
  });

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail }) => {
      if (detail.requestConfig.verb === "get") notices.warn("The server did not answer. Try again in a moment.");
    });
  }

  // Resolves to true if it is now known that no lost change arrived.
  function settle() {
    settling ??= settleEach().finally(() => (settling = null));
    return settling;
  }

  async function settleEach() {
    let noneArrived = true;
    for (const change of lost()) {
      const { arrived, refused } = await askAbout(change.key).catch(() => ({}));
      if (arrived === undefined) {
        const next = refused ? "Reload this page to find out whether it arrived." : "This page will find out whether it arrived, and tell you.";
        notices.warn(`No answer to “${change.label}” yet. ${next}`);
        setTimeout(settle, ASK_AGAIN);
        return false;
      }
      forget(change.key);
      if (arrived) showArrival(change);
      else notices.warn(`“${change.label}” did not go through, and nothing has changed. Try it again.`);
      noneArrived &&= !arrived;
    }
    return noneArrived;
  }

  async function askAbout(key) {
    const form = document.getElementById("tap");
    const body = new URLSearchParams([...new FormData(form), ["lost", key]]);
    const reply = await fetchInTime(form.dataset.settle, { method: "POST", body });
    // Being signed out meanwhile leaves no way to ask, and the sign-in page explains itself.
    if (reply.redirected) location.reload();
    return reply.status === FORBIDDEN ? { refused: true } : reply.json();
  }

  function showArrival(change) {
    const samePage = change.page === location.href;
    if (samePage) document.dispatchEvent(new Event(change.rolls && document.getElementById("roller") ? "rolled" : "done"));
    notices.say(`“${change.label}” arrived, and counted once. Only its reply was lost.`);
  }

  addEventListener("load", () => document.getElementById("tap") && settle());
})();
