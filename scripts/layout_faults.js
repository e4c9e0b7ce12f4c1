// What a lecturer would wince at, as far as a script can see it.
() => {
  const faults = [];
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const box = (node) => node.getBoundingClientRect();
  const main = document.querySelector('[data-testid="stMain"]') ?? document.documentElement;
  if (main.scrollWidth > main.clientWidth + 1) faults.push("the page scrolls sideways");
  for (const node of all('[data-testid="stException"], [data-testid="stAlertContentError"], .katex-error'))
    if (box(node).width) faults.push(`error shown: ${node.textContent.slice(0, 80)}`);
  for (const stage of all(".rl-stage")) {
    if (innerWidth >= 1280 && stage.matches(".rl-lab") && !location.pathname.endsWith("/exercises") && box(stage).bottom + main.scrollTop > innerHeight + 1)
      faults.push("the stage does not fit the screen");
    if (stage.matches(".rl-telling") && innerHeight > 700 && all(".rl-panel", stage).slice(0, 1).some((plot) => box(plot).bottom + main.scrollTop > innerHeight + 1))
      faults.push("the step and its plot are not on screen together");
    for (const node of all(".rl-caption, .rl-numbers, .rl-story", stage))
      if (node.scrollHeight > node.clientHeight + 4) faults.push(`too tall: ${node.textContent.slice(0, 60)}`);
    for (const node of all(".rl-numbers :is(th, td), .rl-name, .rl-slider", stage))
      if (node.scrollWidth > node.clientWidth + 1) faults.push(`too wide: ${node.textContent}`);
    for (const plot of all(".rl-plot > svg", stage)) {
      const frame = box(plot);
      for (const text of all("text", plot).filter((text) => text.textContent)) {
        const { left, right, top, bottom } = box(text);
        if (Math.max(frame.left - left, right - frame.right, frame.top - top - 3, bottom - frame.bottom - 3) > 3)
          faults.push(`clipped label: ${text.textContent}`);
      }
    }
    if (/NaN|undefined|\{\{/.test(stage.textContent)) faults.push("a value is missing");
  }
  return faults;
}
