// The one way to Python. Its answers are pure, so a request can be repeated until it gets through.
import { place } from "./address.js";

const PATIENCE_MS = 30_000, LONGEST_PAUSE_MS = 2000, MOST_KEPT = 60;
const AWAY = [408, 429, 502, 503, 504];

// Python was reached, and could not answer. Asking again would not help.
export class Refused extends Error {}

let carry = overHttp;
const kept = new Map(), unanswered = new Set();

// A carrier takes (request as JSON, { shared, signal, ahead }) and resolves to the parsed reply.
export function useCarrier(carrier) {
  carry = carrier;
}

// Waits for the server for as long as it takes, unless `signal` calls it off.
export async function ask(request, options = {}) {
  const text = JSON.stringify(request), ticket = {}, { signal } = options;
  const mark = (waiting) => {
    waiting ? unanswered.add(ticket) : unanswered.delete(ticket);
    document.documentElement.classList.toggle("rl-unanswered", unanswered.size > 0);
  };
  try {
    for (let pause = 250; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        const reply = await carry(text, options);
        signal?.throwIfAborted();
        return reply;
      } catch (error) {
        if (error instanceof Refused || signal?.aborted) throw error;
      }
      mark(!options.ahead);
      await new Promise((again) => setTimeout(again, pause));
      signal?.throwIfAborted();
    }
  } finally {
    mark(false);
  }
}

// For a request that holds nothing of the reader's own. The server and this tab keep the reply,
// after `prepare`. Gives { promise, value }, so that a reply that is here can be drawn at once.
export function askShared(request, { prepare = (reply) => reply, ahead = false } = {}) {
  const key = JSON.stringify(request), entry = kept.get(key) ?? { options: { shared: true } };
  entry.options.ahead = ahead && entry.options.ahead !== false;
  entry.promise ??= ask(request, entry.options).then((reply) => (entry.value = prepare(reply)));
  entry.promise.catch(() => kept.delete(key));
  kept.delete(key);
  kept.set(key, entry);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return entry;
}

async function overHttp(text, { shared, signal, ahead }) {
  const url = new URL("ask", place.root), stop = new AbortController(), abort = () => stop.abort();
  const timer = setTimeout(abort, PATIENCE_MS + text.length / 20);
  signal?.addEventListener("abort", abort);
  if (shared) url.searchParams.set("request", text);
  try {
    const how = shared ? { priority: ahead ? "low" : "high" } : { method: "POST", body: text };
    const response = await fetch(url, { ...how, signal: stop.signal });
    if (response.ok) return await response.json();
    throw new (AWAY.includes(response.status) ? Error : Refused)(await response.text());
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
