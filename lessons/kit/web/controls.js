// The controls that need new frames. Each is built once, and then only shows what the URL says.
import { html, setText } from "./dom.js";

const SEGMENTS_FIT = 26; // characters in all; longer choices become a menu

export function pressable(label, id, onclick, more = {}) {
  return html("button", { type: "button", "data-focus": id, onclick, ...more }, label);
}

// Each kind gives a node, and a function that shows a token.
export const KINDS = {
  Choice({ name, label, tokens, labels }, lab) {
    const titled = (input) => html("div", {}, html("div", { class: "rl-name" }, label), input);
    if (tokens.length > 5 || labels.join("").replace(/\p{Script=Han}/gu, "xx").length > SEGMENTS_FIT) {
      const onchange = () => lab.change({ [name]: menu.value });
      const menu = html("select", { name, "aria-label": label, "data-focus": name, onchange }, tokens.map((value, i) => html("option", { value }, labels[i])));
      return { node: titled(menu), show: (token) => menu.value !== token && (menu.value = token) };
    }
    const buttons = tokens.map((token, i) => pressable(labels[i], `${name}=${token}`, () => lab.change({ [name]: token })));
    const show = (token) => buttons.forEach((button, i) => button.setAttribute("aria-pressed", tokens[i] === token));
    return { node: titled(html("div", { class: "rl-segments", role: "group", "aria-label": label }, buttons)), show };
  },
  Toggle({ name, label }, lab) {
    const box = html("input", { type: "checkbox", name, "data-focus": name, onchange: () => lab.change({ [name]: box.checked ? "1" : "0" }) });
    return { node: html("label", { class: "rl-toggle" }, box, label), show: (token) => (box.checked = token === "1") };
  },
  Redraw: ({ name, label, tokens }, lab) => ({
    node: pressable(label, name, () => lab.change({ [name]: tokens[(tokens.indexOf(lab.settings[name]) + 1) % tokens.length] })),
  }),
};

export function controlsView(lab) {
  const views = lab.controls.map((control) => ({ control, ...(control.module?.view ?? KINDS[control.kind])(control, lab) }));
  const nodes = (folded) => views.filter(({ control }) => control.folded === folded).map(({ node }) => node);
  const count = html("i");
  const more = html("details", { class: "rl-more" }, html("summary", { "data-focus": "more" }, lab.given.text.more, count), html("div", {}, nodes(true)));
  const bar = html("div", { class: "rl-settings" }, nodes(false), more);
  // A step of the story names the few that it shows, and folds none away.
  const show = (settings, only) => {
    for (const { control, node, show } of views) {
      node.hidden = !(control.name in settings) || only?.includes(control.name) === false;
      if (control.name in settings) show?.(settings[control.name]);
      if (control.folded && Boolean(only) !== (node.parentNode === bar)) only ? more.before(node) : more.lastChild.append(node);
    }
    const folded = only ? [] : lab.controls.filter(({ name, folded }) => folded && name in settings);
    const changed = folded.filter((control) => settings[control.name] !== control.default).length;
    more.hidden = !folded.length;
    count.hidden = !changed;
    setText(count, String(changed));
  };
  return { node: bar, show };
}
