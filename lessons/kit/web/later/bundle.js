// One HTML file that holds the stage's modules, styles, font and frames, and asks for nothing.
import { html } from "../dom.js";

const ROOT = new URL("../../../", import.meta.url), ENTRY = "kit/web/later/offline.js";

export async function offlinePage(stage, title) {
  const [carried, imports, font, styles] = await Promise.all([contents(stage), modules(ENTRY), embeddedFont(stage), read("styles.css")]);
  const json = (attributes, value) => html("script", attributes, JSON.stringify(value).replaceAll("<", "\\u003c"));
  const page = html("html", { lang: document.documentElement.lang },
    html("head", {},
      html("meta", { charset: "utf-8" }),
      html("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
      html("title", {}, title),
      html("link", { rel: "icon", href: "data:," }),
      html("style", {}, font, styles),
      json({ type: "importmap" }, { imports })),
    html("body", { class: "rl-offline" },
      html("h1", {}, title),
      json({ type: "application/json", id: "stage" }, carried),
      html("script", { type: "module" }, `import "${ENTRY}";`)));
  return `<!doctype html>\n${page.outerHTML}`;
}

// A lab takes the frames for the present settings, for Reset and for every scene.
async function contents(stage) {
  const { given, query } = stage;
  if (!given.scenes) return { given, query: { ...query } };
  const reply = async (each) => [stage.keyOf(each), (await stage.framesFor(each).promise).payload];
  const own = [...given.names, "predict", "predicted"];
  return {
    given: { ...given, story: [], controls: given.controls.map(({ script, module, ...control }) => control) },
    query: Object.fromEntries(Object.entries(query).filter(([name]) => own.includes(name))),
    replies: Object.fromEntries(await Promise.all([query, {}, ...given.scenes.map((scene) => scene.query)].map(reply))),
  };
}

// A data URL has no folder, so each import is named from the root, for the import map to find.
async function modules(path, found = {}) {
  if (path in found) return found;
  found[path] = null;
  const needed = [];
  const source = (await read(path)).replace(/^(import [^"]*)"(\.[^"]+)"/gm, (_, start, relative) => {
    needed.push(new URL(relative, new URL(path, ROOT)).href.slice(ROOT.href.length));
    return `${start}"${needed.at(-1)}"`;
  });
  found[path] = `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
  await Promise.all(needed.map((each) => modules(each, found)));
  return found;
}

async function read(path) {
  return (await fetch(new URL(path, ROOT))).text();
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
