// What a reader sees, under the names that `expected` in screens.py uses.
() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const visible = (selector) => all(selector).some((node) => node.checkVisibility());
  const lab = document.querySelector("rl-lab");
  const offered = (selector) => all(selector).filter((node) => !node.closest("[hidden]"));
  const answers = offered('[data-testid="question"] :is(textarea, [type="text"], :checked)');
  const seen = {
    link: location.href,
    title: all("h1").map((node) => node.textContent.trim()),
    tab: document.title,
    language: document.documentElement.lang.slice(0, 2),
    presenting: document.documentElement.classList.contains("rl-presenting"),
    away: visible(".rl-away"),
    failure: all('[data-testid="stException"], [role="dialog"], .rl-failed').map((node) => node.textContent),
    busy: window.network?.open > 0 || !document.querySelector('.stApp[data-test-script-state="notRunning"]') || visible('.rl-page [aria-busy="true"]') || all(".rl-page :not(:defined)").length > 0,
    note: document.querySelector('[data-testid="note"]')?.value ?? null,
    converter: Object.fromEntries(all("rl-converter [name]").map((node) => [node.name, node.matches(":focus") ? node.placeholder : node.value])),
    marked: offered('.rl-outcome:not(:empty), [data-key="score"]').length > 0,
    ...Object.fromEntries(answers.map((node) => [`answer ${node.name}`, node.value])),
  };
  if (!lab) return seen;
  const controls = offered('.rl-settings :is(select, [type="checkbox"], .rl-segments [aria-pressed="true"])');
  const setting = (node) => (node.matches("button") ? node.dataset.focus.split("=") : [node.name, node.matches("select") ? node.value : String(Number(node.checked))]);
  return {
    ...seen,
    numbers: all('[data-testid="stage-numbers"] tbody tr', lab).map((row) => [...row.cells].map((cell) => cell.textContent)),
    caption: lab.querySelector('[data-testid="stage-caption"]')?.textContent,
    sliders: Object.fromEntries(all('[type="range"]', lab).map((node) => [node.name, node.valueAsNumber])),
    controls: Object.fromEntries(controls.map(setting)),
    step: all(".rl-words > div", lab).findIndex((node) => node.matches(".rl-told")),
    plots: all(".rl-plot > svg:not(:empty)", lab).length,
    veiled: lab.classList.contains("rl-veiled") && visible(".rl-veil"),
    verdict: visible(".rl-verdict"),
  };
}
