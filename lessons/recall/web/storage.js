// The browser's storage. What it will not take stays in this tab's memory until there is room.

export const ERASED = "regcore-erased";
const unsaved = new Map();
let due = false;

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const parse = (text) => attempt(() => JSON.parse(text), null);
export const read = (key) => unsaved.get(key) ?? attempt(() => localStorage.getItem(key), null);
export const isBlocked = () => unsaved.size > 0 || attempt(() => !localStorage, true);

export function keys(prefix) {
  const all = new Set([...attempt(() => Object.keys(localStorage), []), ...unsaved.keys()]);
  return [...all].filter((key) => key.startsWith(prefix)).sort();
}

// Says whether it was saved. If not, nothing has changed.
export function save(key, text) {
  announce();
  return attempt(() => (localStorage.setItem(key, text), unsaved.delete(key), true), false);
}

export function write(key, text) {
  if (!save(key, text)) unsaved.set(key, text);
}

export function remove(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(key));
  for (const entry of unsaved) save(...entry); // there may be room now
  announce();
}

// Calls back after any change, in this tab or another.
export function followStorage(callback, signal) {
  addEventListener("rl-stored", callback, { signal });
}

export function announce() {
  if (due) return;
  due = true;
  queueMicrotask(() => ((due = false), dispatchEvent(new Event("rl-stored"))));
}

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
export const randomId = () => randomSeed().toString(16).padStart(8, "0");

// Half of a surrogate pair is not text, and Python would refuse it.
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

addEventListener("storage", ({ key }) => {
  if (key === ERASED || key === null) unsaved.clear(), dispatchEvent(new Event("rl-erased"));
  if (key === null || key.startsWith("regcore-")) announce();
});
addEventListener("pageshow", announce); // a page that Back revives has heard nothing meanwhile
