// An element that shows what is stored. `start(signal)` adds its listeners, and `update()` draws it.
import { followStorage } from "./storage.js";

export class Following extends HTMLElement {
  connectedCallback() {
    this.leaving = new AbortController();
    followStorage(() => this.update(), this.leaving.signal);
    this.start(this.leaving.signal);
    this.update();
  }

  disconnectedCallback() {
    this.leaving.abort();
  }
}

// Leaves the cursor where it is.
export function setValue(field, text) {
  if (field.value === text) return;
  const { selectionStart, selectionEnd } = field;
  field.value = text;
  if (field === document.activeElement) field.setSelectionRange(selectionStart, selectionEnd);
}
