// Draws a formula with KaTeX, which is loaded when the first one appears.
import { html } from "./dom.js";

let loading;

function load() {
  const add = (node) => new Promise((onload, onerror) => document.head.append(Object.assign(node, { onload, onerror })));
  const file = (name) => new URL(`katex/katex.min.${name}`, import.meta.url);
  const both = [add(html("script", { src: file("js") })), add(html("link", { rel: "stylesheet", href: file("css") }))];
  return Promise.all(both).catch(() => new Promise((again) => setTimeout(again, 2000)).then(load));
}

customElements.define("rl-math", class extends HTMLElement {
  static observedAttributes = ["tex"];

  attributeChangedCallback() {
    const draw = () => {
      katex.render(this.getAttribute("tex"), this, { displayMode: this.hasAttribute("display"), throwOnError: false, strict: false });
      if (this.hasAttribute("display")) this.tabIndex = 0; // it may scroll
    };
    // The first plot comes first.
    if (window.katex) draw();
    else (loading ??= new Promise((later) => setTimeout(later, 50)).then(load)).then(draw);
  }
});
