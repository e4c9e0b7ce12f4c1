// A stage as a file: a page that works offline, a picture, or its numbers.
import { pageOf } from "../address.js";
import { html } from "../dom.js";
import { offlinePage } from "./bundle.js";
import { picture } from "./picture.js";
import { spreadsheet } from "./spreadsheet.js";

const FILES = { html: offlinePage, png: picture, csv: spreadsheet };

export async function takeAway(stage, kind) {
  if (!(await caughtUp(stage))) return;
  const title = document.querySelector("h1")?.textContent ?? document.title;
  const name = pageOf() === "./" ? "regularization-lab" : pageOf();
  const file = new Blob([await FILES[kind](stage, title)]);
  const link = html("a", { href: URL.createObjectURL(file), download: `${name}.${kind}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Waits until the stage shows what the URL says. False if it never will.
async function caughtUp(stage) {
  while (stage?.isConnected && !stage.querySelector(".rl-failed")) {
    if (!stage.isBusy?.() && !stage.querySelector(".rl-plot > svg:empty")) return stage.draw(), true;
    await new Promise(requestAnimationFrame);
  }
  return false;
}
