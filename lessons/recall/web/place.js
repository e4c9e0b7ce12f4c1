// Where the learner is in the course: their route, their last screen, and the lessons they have seen.
import { currentAddress, followAddress, isCurrent, pageOf } from "../../kit/web/address.js";
import { finish } from "../../kit/web/mount.js";
import { parse, read, save } from "./storage.js";

const KEY = "regcore-place", VERSION = 1;

export function readPlace() {
  const stored = parse(read(KEY)), { route, link, visited } = stored?.version === VERSION ? stored : {};
  const text = (value) => (typeof value === "string" ? value : undefined);
  return { route: text(route), link: text(link), visited: Array.isArray(visited) ? visited.filter(text) : [] };
}

// What a newer version has stored is left alone.
export function writePlace(changes) {
  const text = JSON.stringify({ version: VERSION, ...readPlace(), ...changes });
  if (!(parse(read(KEY))?.version > VERSION) && text !== read(KEY)) save(KEY, text);
}

// The links at the foot of a page follow the chosen route, if the page is on it.
customElements.define("rl-onwards", class extends HTMLElement {
  connectedCallback() {
    const own = [...this.querySelectorAll("template")].find(({ dataset }) => dataset.route === readPlace().route);
    if (own) this.firstElementChild.replaceWith(own.content.cloneNode(true)), finish(this);
    this.leaving = new AbortController();
    followAddress(this, () => this.note(), this.leaving.signal);
    if (isCurrent(this)) this.note();
  }

  disconnectedCallback() {
    this.leaving.abort();
  }

  note() {
    const page = pageOf(), query = new URL(currentAddress()).searchParams;
    if (page !== this.dataset.lesson) return;
    for (const mode of ["lang", "present"]) query.delete(mode);
    writePlace({ link: `${page}?${query}`, visited: [...new Set([...readPlace().visited, page])] });
  }
});
