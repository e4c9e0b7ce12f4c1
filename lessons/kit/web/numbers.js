// The tables beside the plots.
import { html, paint, setText } from "./dom.js";

export function numbersView(tables, frames, label) {
  const updates = [];
  const cell = (tag, words, color, scope) => {
    const node = html(words === "" ? "td" : tag, { scope: words === "" ? null : scope, class: color ? "rl-keyed" : null });
    updates.push(() => {
      setText(node, frames.words(words));
      if (color) node.style.setProperty("--key", paint(frames.words(color)));
    });
    return node;
  };
  const table = ({ rows, header, colors }) => {
    const columns = Math.max(...rows.map((row) => row.cells.length));
    const head = header.length > 0 && html("thead", {}, html("tr", {}, header.map((words, i) => cell("th", words, colors[i - 1], "col"))));
    const body = rows.map((row) => html("tr", {}, cell("th", row.label, row.color, "row"), row.cells.map((words) => cell("td", words))));
    return html("table", { style: `--columns: ${columns}` }, head, html("tbody", {}, body));
  };
  const widest = Math.max(...tables.flatMap(({ rows }) => rows.map((row) => row.cells.length)));
  const attributes = { class: "rl-numbers", "data-testid": "stage-numbers", role: "group", "aria-label": label, style: `--columns: ${widest}` };
  const node = html("div", attributes, tables.map(table));
  // The same rows with other numbers.
  const update = (others, theirFrames) => {
    const cells = others.flatMap(({ rows }) => rows.flatMap((row) => [row.label, ...row.cells]));
    node.querySelectorAll("tbody :is(th, td)").forEach((each, i) => setText(each, theirFrames.words(cells[i])));
  };
  return { node, update, draw: () => updates.forEach((each) => each()) };
}
