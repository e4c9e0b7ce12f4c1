// A stage as a file: a page that works offline, a picture, or its numbers in every frame.
import { html } from "../dom.js";
import { picture } from "./picture.js";

const FILES = { html: offlinePage, png: (stage) => picture(stage.root), csv: everyFrame };

export async function takeAway(stage, kind) {
  const file = new Blob([await FILES[kind](stage)]), name = location.pathname.split("/").pop() || "regularization-lab";
  const link = html("a", { href: URL.createObjectURL(file), download: `${name}.${kind}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// This very module, its styles and the frames. Scenes that need a new solve are left out.
async function offlinePage(stage) {
  const { payload, root, query } = stage, title = document.querySelector("h1")?.textContent ?? document.title;
  const scenes = payload.lab?.scenes.filter((scene) => stage.hasFramesFor(stage.withLooks(scene.query)));
  const lab = payload.lab && { scenes, controls: [] };
  const given = JSON.stringify([JSON.stringify({ ...payload, lab }), query]).replaceAll("<", "\\u003c");
  const code = await (await fetch(import.meta.url)).text();
  const page = html("html", { lang: document.documentElement.lang, style: "color-scheme: light dark" },
    html("head", {},
      html("meta", { charset: "utf-8" }),
      html("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
      html("title", {}, title),
      html("style", {}, await embeddedFont(root), root.parentElement.querySelector("style").textContent)),
    html("body", { class: "rl-offline" }, html("h1", {}, title), html("script", { type: "module" }, `${code}\nshowOffline(...${given});`)));
  return `<!doctype html>\n${page.outerHTML}`;
}

// The layout is measured for the app's own font (Source Sans, under the Open Font Licence).
async function embeddedFont(root) {
  const bare = (family) => family.split(",")[0].replaceAll('"', "");
  const family = bare(getComputedStyle(root).fontFamily), rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const face = rules.find((rule) => rule instanceof CSSFontFaceRule && bare(rule.style.fontFamily) === family && rule.style.fontStyle !== "italic");
  if (!face) return "";
  const address = new URL(/url\("(.*?)"\)/.exec(face.style.getPropertyValue("src"))[1], face.parentStyleSheet.href ?? location.href);
  const reader = new FileReader();
  reader.readAsDataURL(await (await fetch(address)).blob());
  await new Promise((resolve) => (reader.onload = resolve));
  return `@font-face { font-family: Lab; font-weight: 100 900; src: url(${reader.result}); } :root { --st-font: Lab, sans-serif; }\n`;
}

function everyFrame({ payload: { sliders, numbers, text }, frames }) {
  const view = Object.create(frames), lines = [[...sliders.map(({ label }) => label), text.table, text.row, text.column, text.value]];
  const positions = sliders.reduce((all, { name, values }) => all.flatMap((at) => values.map((_, i) => ({ ...at, [name]: i }))), [{}]);
  for (view.position of positions) {
    const settings = sliders.map(({ name, values }) => values[view.position[name]]);
    numbers.forEach(({ rows, header }, table) => {
      for (const { label, cells } of rows) {
        cells.forEach((cell, i) => lines.push([...settings, table + 1, ...[label, header[i + 1] ?? "", cell].map((words) => view.words(words))]));
      }
    });
  }
  return `\ufeff${lines.map((line) => line.map(csvCell).join(",")).join("\r\n")}\r\n`;
}

function csvCell(value) {
  const text = String(value), number = text.replaceAll("−", "-");
  if (number.trim() && Number.isFinite(Number(number))) return number;
  // A spreadsheet would run text that starts like a formula.
  return `"${(/^\s*[=+\-@]/.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
}
