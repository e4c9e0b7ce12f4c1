// The URL is the one home of every setting, so that a link reproduces the screen.

export const MODES = ["lang", "present"]; // these last from page to page
const BURST = 40, BURST_MS = 3000, LATER_MS = 400; // browsers ignore a page that writes too often

export const place = { root: null }; // the course's root, as a URL; set by whatever hosts the pages
let unwritten = null, timer = null, writes = [];

// "svd-shrinkage", or "./" for the home page; null for an address outside the course.
export function pageOf(address = location.href) {
  const url = new URL(address), path = `${url.origin}${url.pathname}/`;
  return place.root && path.startsWith(place.root.href) ? path.slice(place.root.href.length).replace(/\/+$/, "") || "./" : null;
}

export function readAddress() {
  return { ...(unwritten ?? Object.fromEntries(new URLSearchParams(location.search))) };
}

// An undefined value removes its key. `later` is for the middle of a drag: it tells nobody yet.
export function writeAddress(changes, later = false) {
  unwritten = Object.fromEntries(Object.entries({ ...readAddress(), ...changes }).filter(([, value]) => value !== undefined));
  writes = writes.filter((at) => at > performance.now() - BURST_MS);
  const keyHeld = !Object.keys(changes).length && writes.length >= BURST; // it releases a slider on every repeat
  if (later || keyHeld) timer ??= setTimeout(flushAddress, LATER_MS);
  else flushAddress();
  if (!later) announce();
}

export function currentAddress() {
  const url = new URL(location.href);
  if (unwritten) url.search = new URLSearchParams(unwritten);
  return url.href;
}

export function flushAddress() {
  const wanted = currentAddress();
  clearTimeout(timer);
  timer = null;
  try {
    if (wanted !== location.href) writes.push(performance.now()), history.replaceState(history.state, "", wanted);
  } catch {
    // Too often for Safari, or a file on disk. The settings wait in `unwritten`.
  }
  if (wanted === location.href) unwritten = null;
  else if (place.root) timer = setTimeout(flushAddress, 3 * LATER_MS);
}

// Follow a link within the course, as a new step in the history.
export function go(link) {
  const url = new URL(link, place.root), now = readAddress();
  for (const name of MODES) if (now[name] && !url.searchParams.has(name)) url.searchParams.set(name, now[name]);
  flushAddress();
  if (url.href !== location.href) history.pushState({}, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

// Calls back whenever the settings may have changed, for as long as `element` is on its own page.
export function followAddress(element, callback, signal) {
  addEventListener("rl-address", () => isCurrent(element) && callback(), { signal });
}

// The page that is being left stays on screen for a moment, and must leave the new URL alone.
export function isCurrent(element) {
  const page = element.closest("[data-page]")?.dataset.page;
  return element.isConnected && (!page || page === pageOf());
}

function announce() {
  dispatchEvent(new Event("rl-address"));
}

addEventListener("popstate", () => {
  unwritten = null;
  announce();
}, { capture: true });
addEventListener("beforeunload", flushAddress);
