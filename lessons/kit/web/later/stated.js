// A stage's settings in words, as [label, value] pairs: a file has no controls to show them.

export function statedControls({ controls = [], settings, given: { text } }) {
  const stated = {
    Choice: ({ label, labels, tokens }, token) => [[label, labels[tokens.indexOf(token)]]],
    Toggle: ({ label }, token) => [[label, token === "1" ? text.on : text.off]],
    Redraw: (_, token) => [[text.sample, token]],
  };
  return controls.filter(({ name }) => name in settings).flatMap((control) => stated[control.kind]?.(control, settings[control.name]) ?? []);
}

export function statedSettings(stage) {
  return [...stage.sliders.map(({ label, shown }) => [label, stage.frames.words(shown)]), ...statedControls(stage)];
}

export function inOneLine(pairs) {
  return pairs.map((pair) => pair.join(": ")).join("  ·  ");
}
