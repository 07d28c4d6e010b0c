// Times a tap inside the page, so that the figure leaves out the benchmark's own talk with the browser.
"use strict";

window.stopwatch = (() => {
  const PATIENCE = 10000;

  // A message sent as a frame begins is read once the page has laid that frame out and painted it.
  function nextFrameShows(selector) {
    return new Promise((resolve) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = ({ data }) => resolve(data);
      requestAnimationFrame(() => channel.port2.postMessage(isOnScreen(document.querySelector(selector))));
    });
  }

  function appeared(selector) {
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
  }

  function isOnScreen(element) {
    const { top, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && top < innerHeight;
  }

  async function time(selector) {
    const lifted = await new Promise((resolve) => addEventListener("pointerup", resolve, { once: true, capture: true }));
    await appeared(selector);
    // The page may take more than one frame to scroll to the result.
    let isShown = false;
    while (!isShown) isShown = await nextFrameShows(selector);
    return performance.now() - lifted.timeStamp;
  }

  let reading;
  return {
    // Gives the point to tap. The clock runs from that tap until a match for the selector has been painted.
    start(control, selector) {
      if (document.querySelector(selector)) throw new Error(`${selector} is there before the tap.`);
      // The glow of the last result would have faded before a person tapped again.
      for (const animation of document.getAnimations()) animation.finish();
      const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error(`${selector} never showed.`)));
      reading = Promise.race([time(selector), tooLate]);
      const { x, y, width, height } = control.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    },
    read: () => reading,
  };
})();
