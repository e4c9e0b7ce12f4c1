// Sends its stored state and the next press to Python, stores the new state, and draws the reply.
// Presses and drafts are stored first, so they outlast a reload and wait for an absent server.
import { ask } from "../../kit/web/ask.js";
import { Following, setValue } from "./element.js";
import { patch } from "./patch.js";
import { readPlace } from "./place.js";
import { DRAFT, WORK, add, forPython, today } from "./progress.js";
import { parse, randomSeed, read, remove, wellFormed, write } from "./storage.js";

const VERSION = 1;
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const store = (key, entry) => write(key, JSON.stringify({ ...entry, version: VERSION }));

// Null if it is damaged or from another version. Then it is left alone.
function entry(key, empty) {
  const text = read(key), found = text === null ? { version: VERSION } : parse(text);
  return found?.version === VERSION ? { ...empty, ...found } : null;
}

function workOf(slot) {
  const work = entry(WORK + slot, { state: null, presses: [] });
  return Array.isArray(work?.presses) && draftsOf(slot) ? work : null;
}

const draftsOf = (slot) => entry(DRAFT + slot, { fields: {} })?.fields;

customElements.define("rl-view", class extends Following {
  start(signal) {
    [this.drawn, this.refusal] = this.children;
    const on = (name, callback, target = this) => target.addEventListener(name, callback, { signal });
    on("input", ({ target }) => {
      const fields = draftsOf(this.slotName);
      if (target.name && fields) store(DRAFT + this.slotName, { fields: { ...fields, [target.name]: wellFormed(target.value) } });
    });
    on("click", ({ target }) => {
      if (target.closest("button[name]")) this.press(target.closest("button"));
      if (target.closest("[data-afresh]")) (this.answered = null), remove(WORK + this.slotName), remove(DRAFT + this.slotName);
    });
    on("keydown", ({ key, target, isComposing }) => {
      if (key === "Enter" && !isComposing && target.matches("input")) this.querySelector('[name="check"]')?.click();
    });
    on("rl-chosen", () => this.update(), window);
  }

  // Null while the page has yet to read its choices from the URL.
  get subject() {
    const holder = this.closest("rl-choices"), [kind, language, question] = ["kind", "language", "question"].map((name) => this.getAttribute(name) ?? undefined);
    return holder && !holder.chosen ? null : { ...holder?.chosen, kind, language, question };
  }

  get slotName() {
    return this.getAttribute("keeps").replace(/{(\w+)}/g, (_, name) => this.subject[name]);
  }

  press({ name, value }) {
    const work = workOf(this.slotName), event = { action: name, on: value ? Number(value) : null, fields: draftsOf(this.slotName) };
    const { action, on, fields } = work?.presses.at(-1) ?? {};
    if (!work || same(event, { action, on, fields })) return; // an impatient second press
    this.pressed = true;
    store(WORK + this.slotName, { ...work, presses: [...work.presses, { ...event, day: today(), at: new Date().toISOString(), seed: randomSeed() }] });
  }

  async update() {
    if (!this.subject) return;
    if (!same(this.subject, this.shown)) (this.shown = this.subject), (this.answered = null), this.drawn.replaceChildren();
    this.fill();
    if (this.running) return;
    this.running = true;
    for (let turn; (turn = this.nextTurn()); ) {
      this.setAttribute("aria-busy", true);
      await this.take(turn);
    }
    this.setAttribute("aria-busy", (this.running = false));
  }

  // Null when the screen is up to date. A press is seen through even if the learner has moved on.
  nextTurn() {
    const slot = this.slotName, work = workOf(slot);
    if (!work) return (this.refusal.hidden = false), null;
    const request = { ...this.subject, today: today(), stored: forPython(), visited: readPlace().visited, state: work.state }, [event] = work.presses;
    const wanted = this.isConnected && !this.closest("[hidden]") && !same(request, this.answered);
    return event || wanted ? { slot, subject: this.subject, request, event } : null;
  }

  async take({ slot, subject, request, event }) {
    const fields = draftsOf(slot), options = event ? {} : { signal: this.leaving.signal };
    const reply = await ask({ ...request, fields, event, seed: event?.seed ?? randomSeed() }, options).catch(() => null);
    const work = workOf(slot);
    // Another tab or a Reset came first, or the learner has begun on what the reply would replace.
    if (!work || !same(work.state, request.state) || !same(work.presses[0], event)) return;
    if (reply?.fresh && !event && !same(fields, draftsOf(slot))) return;
    const state = reply ? reply.state : work.state;
    if (reply?.change?.reviews.length) add(reply.change);
    if (reply?.fresh) remove(DRAFT + slot);
    if (event || !same(state, work.state)) store(WORK + slot, { state, presses: work.presses.slice(1) });
    if (!same(subject, this.subject)) return;
    this.answered = { ...request, state };
    if (reply && !same(fields, draftsOf(slot)) && event) this.answered = null;
    this.refusal.hidden = Boolean(reply);
    if (reply) this.draw(reply);
  }

  draw({ html, focus }) {
    const active = document.activeElement, inside = this.contains(active), card = active?.closest(".rl-card");
    patch(this.drawn, html);
    this.fill();
    const lead = focus && this.pressed && (inside || active === document.body) && this.querySelector(focus);
    if (lead) lead.focus({ preventScroll: true }), lead.scrollIntoView({ block: "nearest" });
    else if (inside && (!active.isConnected || active.disabled)) {
      // What had the focus has done its job. Carry on from its result.
      (card?.isConnected ? card.querySelector(".rl-outcome") : this.querySelector("[tabindex]"))?.focus({ preventScroll: true });
    }
    this.pressed &&= Boolean(workOf(this.slotName)?.presses.length);
  }

  fill() {
    const fields = draftsOf(this.slotName) ?? {};
    for (const field of this.drawn.querySelectorAll("input[name], textarea[name]")) {
      if (field.type !== "radio") setValue(field, fields[field.name] ?? "");
      else field.checked = field.disabled ? field.defaultChecked : fields[field.name] === field.value;
    }
  }
});
