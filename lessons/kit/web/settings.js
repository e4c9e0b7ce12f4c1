// The browser's side of Lab.settings.

// The token of each control that applies. Nonsense gives the default.
export function settingsOf(controls, query) {
  const settings = {};
  for (const { name, when, tokens, pattern, default: usual } of controls) {
    const valueOf = (other) => settings[other] ?? controls.find((control) => control.name === other).default;
    if (!Object.entries(when).every(([other, allowed]) => allowed.includes(valueOf(other)))) continue;
    const token = query[name] ?? "";
    settings[name] = (tokens ? tokens.includes(token) : new RegExp(pattern).test(token)) ? token : usual;
  }
  return settings;
}

// Only those that differ from their defaults, in one order, so that all readers share a reply.
export function changedSettings(controls, query) {
  const settings = settingsOf(controls, query);
  return Object.fromEntries(controls.filter((c) => (settings[c.name] ?? c.default) !== c.default).map(({ name }) => [name, settings[name]]));
}
