// Reads and writes one entry of the browser's storage. Python does all parsing and merging.
const KEY = "regcore-progress";

export default function ({ data, parentElement: node, setStateValue }) {
  node.dataset.saved = !data.write;
  node.classList.add("rl-store");
  const exchange = (write) => {
    const report = { stored: null, blocked: false };
    try {
      report.stored = localStorage.getItem(KEY);
      // Write only over what Python merged with: another tab may have saved since.
      if (write && report.stored === write.over) {
        if (write.set_aside) localStorage.setItem(`${KEY}-unreadable-${Date.now()}`, report.stored);
        localStorage.setItem(KEY, write.text);
        report.stored = write.text;
      }
    } catch {
      report.blocked = true;
    }
    report.blocked ||= !write && Boolean(node.reported?.blocked);
    if (report.stored !== node.reported?.stored || report.blocked !== node.reported.blocked) setStateValue("report", report);
    node.reported = report;
  };
  if (!node.listener) addEventListener("storage", (node.listener = () => node.isConnected && node.exchange()));
  node.exchange = exchange;
  exchange(data.write);
}
