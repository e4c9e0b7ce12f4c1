// The converter's fields write to the URL, and show what Python made of it.
import { followAddress, isCurrent, readAddress, writeAddress } from "../../kit/web/address.js";
import { ask } from "../../kit/web/ask.js";
import { setHtml } from "../../kit/web/mount.js";

customElements.define("rl-converter", class extends HTMLElement {
  connectedCallback() {
    const { signal } = (this.leaving = new AbortController());
    this.fields = [...this.querySelectorAll("[name]")];
    this.addEventListener("input", ({ target }) => this.write(target), { signal });
    // A field is left alone while it is typed in, and afterwards shows what was used.
    const stopTyping = () => ((this.typing = null), this.showFields());
    this.addEventListener("focusout", stopTyping, { signal });
    addEventListener("popstate", stopTyping, { signal });
    followAddress(this, () => this.update(), signal);
    this.update();
  }

  disconnectedCallback() {
    this.leaving.abort();
    this.asking?.abort();
    this.asked = null;
  }

  write(field) {
    this.typing = field;
    if (isCurrent(this)) writeAddress({ [field.name]: field.value || undefined });
  }

  async update() {
    const address = readAddress(), query = Object.fromEntries(this.fields.map(({ name }) => [name, address[name]]));
    if (JSON.stringify(query) === this.asked) return;
    this.asked = JSON.stringify(query);
    this.asking?.abort();
    const { signal } = (this.asking = new AbortController());
    this.reply = null;
    this.setAttribute("aria-busy", true);
    const reply = await ask({ kind: "convert", language: this.getAttribute("language"), query }, { signal }).catch(() => null);
    if (signal.aborted) return;
    this.reply = reply;
    this.showFields();
    for (const part of this.querySelectorAll("[data-part]")) {
      const markup = reply?.parts[part.dataset.part] ?? ""; // a refusal must not leave the last answer standing
      if (markup !== part.markup) setHtml(part, (part.markup = markup));
    }
    this.setAttribute("aria-busy", false);
  }

  showFields() {
    for (const field of this.reply ? this.fields : []) {
      const used = this.reply.fields[field.name];
      field.disabled = this.reply.fixed.includes(field.name);
      field.placeholder = used;
      if (field !== this.typing && field.value !== used) field.value = used;
    }
  }
});
