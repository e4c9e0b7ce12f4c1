// Puts HTML from Python on the page.
import { place } from "./address.js";

// By its path below lessons/.
export function loadScript(path) {
  return import(new URL(`../../${path}`, import.meta.url).href);
}

export function setHtml(parent, markup) {
  parent.innerHTML = markup;
  finish(parent);
}

// Links are written from the course's root, and an element may name the script that defines it.
export function finish(parent) {
  for (const link of parent.querySelectorAll('a[href]:not([href^="#"], [download])')) {
    if (place.root) link.href = new URL(link.getAttribute("href"), place.root);
  }
  for (const button of parent.querySelectorAll(".rl-copy:empty")) button.textContent = toolbarWord("copy");
  for (const { dataset } of parent.querySelectorAll("[data-script]")) loadScript(dataset.script);
}

export function toolbarWord(name) {
  return document.querySelector(".rl-toolbar")?.dataset[name] ?? "";
}
