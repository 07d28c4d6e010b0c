// Brings an element into line with a newer copy, touching only what differs.
// Typed values, focus and open folds are not attributes, so they survive.
"use strict";

function morph(old, fresh, { force = false } = {}) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh) || (old.hasAttribute("data-keep") && !force)) return;
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const idOf = (node) => node.getAttribute?.("id") ?? "";
  const wanted = new Set([...fresh.childNodes].map(idOf));
  for (const child of [...old.children]) {
    if (idOf(child) && !wanted.has(idOf(child))) child.remove();
  }
  let cursor = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let twin = cursor;
    if (child.nodeType === Node.ELEMENT_NODE) {
      // An element without an id is never matched across one that has an id.
      while (twin && (twin.nodeName !== child.nodeName || idOf(twin) !== idOf(child))) {
        twin = idOf(twin) && !idOf(child) ? null : twin.nextSibling;
      }
    } else if (twin?.nodeName !== child.nodeName) {
      twin = null;
    }
    if (!twin) {
      old.insertBefore(child, cursor);
      continue;
    }
    while (cursor !== twin) cursor = removeAndStep(cursor);
    cursor = twin.nextSibling;
    morph(twin, child);
  }
  while (cursor) cursor = removeAndStep(cursor);
}

function removeAndStep(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// hx-swap="patch": each element of the reply updates the one on the page that has its id.
htmx.defineExtension("patch", {
  isInlineSwap: () => false,
  handleSwap(style, target, fragment) {
    if (style !== "patch") return false;
    for (const fresh of [...fragment.children]) {
      const old = document.getElementById(fresh.id);
      if (!old) continue;
      morph(old, fresh, { force: true });
      htmx.process(old);
    }
    return [];
  },
});
