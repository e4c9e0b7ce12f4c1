// The title, the settings, the side tables and the plots' points, as one rectangular CSV.
import { plotted } from "./plotted.js";
import { statedSettings } from "./stated.js";

// A table or a mark that would take more lines is given only where the sliders stand.
const MOST_FOR_TABLE = 50_000, MOST_FOR_MARK = 3000;

export function spreadsheet(stage, title) {
  const { frames } = stage, { sliders, numbers, panels, text } = frames.payload;
  const head = [...sliders.map(({ label }) => label), text.table, text.row, text.column, text.value, text.x_axis, "x", text.value_end, text.x_end];
  const about = [[text.title, "", "", title], ...statedSettings(stage).map(([label, value]) => [text.settings, label, "", value])];
  const tables = numbers.flatMap(({ rows, header }, table) =>
    overSliders(frames, sliders, MOST_FOR_TABLE / numbers.length, (view) =>
      rows.flatMap(({ label, cells }) => cells.map((cell, i) => [table + 1, ...[label, header[i + 1] ?? "", cell].map((words) => view.words(words))]))));
  const plots = panels.flatMap((panel) => panel.marks.flatMap((mark) => {
    const moving = slidersOf([mark, panel.title]);
    return overSliders(frames, sliders.filter(({ name }) => moving.includes(name)), MOST_FOR_MARK, (view) => plotted(view, panel, mark));
  }));
  const lines = [head, ...about.map((line) => [...sliders.map(() => ""), ...line]), ...tables, ...plots];
  return `\ufeff${lines.map((line) => head.map((_, i) => cell(line[i] ?? "")).join(",")).join("\r\n")}\r\n`;
}

function slidersOf(item) {
  return item && typeof item === "object" ? item.by ?? Object.values(item).flatMap(slidersOf) : [];
}

// Each line starts with the sliders' values; a slider that makes no difference is left blank.
function overSliders(frames, moving, most, linesAt) {
  const view = Object.create(frames), lines = [];
  const at = (position) => {
    view.position = position;
    const valueOf = ({ name, values }) => Number(values[position[name]].toPrecision(10));
    const values = frames.payload.sliders.map((slider) => (moving.includes(slider) ? valueOf(slider) : ""));
    return linesAt(view).map((line) => [...values, ...line]);
  };
  for (const position of moving.reduce((all, { name, values }) => all.flatMap((each) => values.map((_, i) => ({ ...each, [name]: i }))), [frames.position])) {
    lines.push(at(position));
    if ((most -= lines.at(-1).length) < 0) return at(frames.position);
  }
  return lines.flat();
}

function cell(value) {
  const text = String(value), number = text.replaceAll("−", "-");
  if (/^(-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?%?)?$/.test(number)) return number;
  // A spreadsheet would run text that starts like a formula.
  return `"${(/^\s*[=+\-@]/.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
}
