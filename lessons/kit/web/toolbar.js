// Present, share, download and language; the clicker; copying code.
import { currentAddress, go, isCurrent, readAddress, writeAddress } from "./address.js";
import { ask } from "./ask.js";
import { html } from "./dom.js";
import { loadScript, setHtml, toolbarWord } from "./mount.js";

const LANGUAGE_KEY = "regcore-language", LANGUAGES = ["en", "zh"];
const MENUS = ":is(.rl-toolbar details, .rl-more)[open]";

function remembered(language) {
  try {
    if (language) localStorage.setItem(LANGUAGE_KEY, language);
    return localStorage.getItem(LANGUAGE_KEY);
  } catch {
    return null; // storage is blocked; the URL still holds the language
  }
}

// The URL's; for a link that names none, the reader's last choice, and else the browser's.
export function language(chosen = remembered()) {
  return [readAddress().lang, chosen, navigator.language.split("-")[0].toLowerCase(), "en"].find((each) => LANGUAGES.includes(each));
}

export function isPresenting() {
  return readAddress().present === "1";
}

export function showModes() {
  document.documentElement.classList.toggle("rl-presenting", isPresenting());
  document.querySelector('[data-name="present"]')?.setAttribute("aria-pressed", isPresenting());
}

// Gives the element to fill. Esc, Close or a click outside removes it.
export function openDialog(title) {
  const content = html("div"), close = html("button", { type: "button", onclick: () => dialog.close() }, toolbarWord("close"));
  const dialog = html("dialog", { class: "rl-dialog rl-page", "aria-label": title, onclose: () => dialog.remove() }, html("header", {}, title, close), content);
  dialog.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  document.querySelector(".rl-toolbar").after(dialog);
  dialog.showModal();
  return content;
}

async function takeAway(kind) {
  const stage = document.querySelector('[data-testid="stage"]');
  await (await loadScript("kit/web/later/takeaway.js")).takeAway(stage, kind);
}

const ACTIONS = {
  present: () => writeAddress({ present: isPresenting() ? undefined : "1" }),
  language() {
    const other = LANGUAGES.find((each) => each !== language());
    remembered(other);
    writeAddress({ lang: other });
  },
  async share(button) {
    const content = openDialog(button.getAttribute("aria-label"));
    setHtml(content, await ask({ kind: "share", address: currentAddress(), language: language() }));
  },
  ...Object.fromEntries(["html", "png", "csv"].map((kind) => [kind, () => takeAway(kind)])),
};

// Over plain http, which is how a class connects, a page has no `navigator.clipboard`.
function copy(button) {
  getSelection().selectAllChildren(button.parentElement.querySelector("code"));
  if (!document.execCommand("copy")) return; // it stays selected, for the reader to copy
  getSelection().removeAllRanges();
  button.textContent = toolbarWord("copied");
  setTimeout(() => (button.textContent = toolbarWord("copy")), 1500);
}

// Presses that come while a page is still loading wait for it.
const presses = [];

function stepOn() {
  const page = [...document.querySelectorAll("[data-page]")].find(isCurrent), lab = page?.querySelector("rl-lab[clicker]");
  if (!presses.length) return;
  if (!page || (lab && !lab.scenes) || (lab?.isBusy() && !lab.frames)) return void setTimeout(stepOn, 30);
  const by = presses.shift(), link = document.querySelector(by > 0 ? ".rl-next" : ".rl-previous");
  if (!lab) scroller().scrollBy({ top: 0.85 * by * innerHeight });
  else if (lab.step) lab.story.step(by) || (link && go(`${link.href}?story=${by > 0 ? 1 : 99}`));
  else if (!lab.scenes.step(by) && link) go(link.dataset.last ?? link.href);
  stepOn();
}

function scroller() {
  return document.querySelector('[data-testid="stMain"]') ?? document.scrollingElement;
}

addEventListener("keydown", (event) => {
  if (document.querySelector('dialog[open], [role="dialog"]')) return;
  const by = { PageDown: 1, PageUp: -1 }[event.key], menu = document.querySelector(MENUS);
  if (event.key === "Escape" && menu) menu.open = false;
  else if (event.key === "Escape" && isPresenting()) ACTIONS.present();
  else if (by && isPresenting() && document.querySelector("[data-page]") && !event.target.closest?.("textarea")) {
    event.preventDefault(); // or a slider that has the focus would jump
    if (presses.push(by) === 1) stepOn();
  }
}, { capture: true });

addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(MENUS)) if (!menu.contains(target) || target.closest(".rl-toolbar button")) menu.open = false;
  const button = target.closest(".rl-toolbar button, .rl-copy");
  if (button) (ACTIONS[button.dataset.name] ?? copy)(button);
});
// A choice in another tab changes what a bare link opens, so this tab's link names its own language.
addEventListener("storage", ({ key, oldValue }) => key === LANGUAGE_KEY && writeAddress({ lang: language(oldValue) }));
addEventListener("rl-address", showModes);
showModes();
