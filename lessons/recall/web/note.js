// A lesson's note. Each keystroke saves a version, which replaces only those that the box showed.
import { Following, setValue } from "./element.js";
import { add, whole } from "./progress.js";
import { randomId, read, remove, wellFormed } from "./storage.js";

customElements.define("rl-note", class extends Following {
  start(signal) {
    this.box = this.querySelector("textarea");
    this.warning = this.querySelector(".rl-warning");
    this.shown = [];
    const on = (name, callback, target = this.box) => target.addEventListener(name, callback, { signal });
    on("input", () => this.save());
    on("blur", () => (this.passing = null));
    on("compositionstart", () => (this.composing = true));
    on("compositionend", () => ((this.composing = false), this.update()));
    on("rl-erased", () => (this.warning.hidden = true), window);
    if (this.box.value) this.save(); // typed before this script arrived
  }

  update() {
    if (this.composing || !this.warning.hidden) return;
    const notes = whole().notes.filter((note) => note.lesson === this.getAttribute("lesson"));
    const replaced = new Set(notes.flatMap((note) => (note.replaces ?? []).filter((id) => id !== note.id)));
    this.shown = notes.filter((note) => !replaced.has(note.id)).sort((a, b) => (a.id < b.id ? -1 : 1));
    const texts = [...new Set(this.shown.map((note) => note.text).filter(Boolean))];
    setValue(this.box, texts.join("\n\n"));
    this.length = this.box.value.length;
    this.querySelector(".rl-small").hidden = texts.length < 2;
  }

  save() {
    const text = wellFormed(this.box.value);
    // A note that is already over the limit may still be shortened.
    this.warning.hidden = text.length <= Math.max(this.getAttribute("most"), this.length ?? 0);
    if (!this.warning.hidden) return;
    const replaces = new Set(this.shown.flatMap((note) => [note.id, ...(note.replaces ?? [])]));
    // A version that was typed over before it could be merged or exported is soon forgotten.
    const typedOver = this.passing && read(this.passing.key) ? this.passing : null;
    if (typedOver) replaces.delete(typedOver.before);
    const note = { lesson: this.getAttribute("lesson"), id: randomId(), text, replaces: [...replaces] };
    this.passing = { key: add({ notes: [note] }), id: note.id, before: typedOver?.id };
    if (typedOver) remove(typedOver.key);
    this.shown = [note];
  }
});
