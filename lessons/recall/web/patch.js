// Brings an element into line with new HTML, keeping the nodes that stay: so focus and typing stay.
import { finish } from "../../kit/web/mount.js";

export function patch(parent, markup) {
  const template = Object.assign(document.createElement("template"), { innerHTML: markup });
  finish(template.content);
  // A figure is known by its data, which it discards once it is drawn.
  for (const figure of template.content.querySelectorAll("rl-figure")) figure.source = figure.textContent;
  patchChildren(parent, template.content);
}

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  if (node.localName === "rl-figure") return node.source;
  return [node.nodeName, ...["data-key", "name", "value", "tex", "display", "class"].map((name) => node.getAttribute(name))].join();
}

function patchChildren(parent, wanted) {
  const old = [...parent.childNodes], names = old.map(identity);
  let next = 0;
  for (const node of [...wanted.childNodes]) {
    const found = names.indexOf(identity(node), next);
    if (found < 0) {
      parent.insertBefore(node, old[next] ?? null);
      continue;
    }
    while (next < found) old[next++].remove();
    patchNode(old[next++], node);
  }
  for (const node of old.slice(next)) node.remove();
}

function patchNode(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) return void (node.data !== wanted.data && (node.data = wanted.data));
  if (node.localName.includes("-")) return; // it draws itself
  for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name) && name !== "style") node.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  patchChildren(node, wanted);
}
