// Brings an element into line with a newer copy, through Idiomorph, without undoing what the person has done to it.
"use strict";

const patch = (() => {
  const FIELD_STATE = ["value", "checked", "selected"];

  // Idiomorph would overwrite what is typed or ticked. These attributes are only a field's defaults, so copying
  // them changes an untouched field and leaves a touched one alone.
  function copyDefaults(old, fresh) {
    for (const name of FIELD_STATE) {
      const value = fresh.getAttribute(name);
      if (value === null) old.removeAttribute(name);
      else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
    }
  }

  // An element marked data-keep changes only when it is itself the one being patched. One marked data-unchanged is the
  // server's stand-in for a part that the page has already.
  return (root, freshRoot) => {
    function beforeNodeMorphed(old, fresh) {
      if (old.isEqualNode(fresh)) return false;
      if (old.nodeType !== Node.ELEMENT_NODE) return true;
      if (fresh.hasAttribute("data-unchanged")) return false;
      if (old !== root && old.hasAttribute("data-keep")) return false;
      copyDefaults(old, fresh);
      return true;
    }
    const beforeAttributeUpdated = (name) => name !== "open" && !FIELD_STATE.includes(name);
    Idiomorph.morph(root, freshRoot, { callbacks: { beforeNodeMorphed, beforeAttributeUpdated } });
  };
})();

// hx-swap="patch": each element of the reply updates the one on the page that has its id.
htmx.defineExtension("patch", {
  isInlineSwap: () => false,
  handleSwap(style, target, fragment) {
    if (style !== "patch") return false;
    for (const fresh of [...fragment.children]) {
      const old = document.getElementById(fresh.id);
      if (!old || old.isEqualNode(fresh)) continue;
      patch(old, fresh);
      htmx.process(old);
    }
    return [];
  },
});
