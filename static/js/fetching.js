// A fetch that gives up, since one sent as the wifi drops may never end.
"use strict";

function fetchInTime(address, options) {
  const PATIENCE = 10000;
  // AbortSignal's own timeout would do this, but iOS 15 lacks it.
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE);
  return fetch(address, { ...options, signal: controller.signal });
}
