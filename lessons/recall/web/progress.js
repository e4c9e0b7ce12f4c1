// The learner's progress: the stored file, and the changes that Python has yet to merge into it.
// Each change has a key of its own, so saving needs no server, and tabs cannot overwrite each other.
import { ask } from "../../kit/web/ask.js";
import { ERASED, announce, keys, parse, randomId, read, remove, save, write } from "./storage.js";

const FILE = "regcore-progress", CHANGE = "regcore-change:";
export const WORK = "regcore-work:", DRAFT = "regcore-draft:";
const EMPTY = { format: FILE, version: 1, reviews: [], notes: [], exam: null };
const QUIET_MS = 700;
let last = {}, timer = null, persisting = null;

// Only as far as the browser needs to know. Python checks the rest.
function opened(text) {
  const given = parse(text), file = { ...EMPTY, ...given };
  const isNote = (note) => typeof note?.text === "string" && Array.isArray(note.replaces ?? []);
  const fits = given?.format === FILE && given.version === 1 && Array.isArray(file.reviews) && Array.isArray(file.notes);
  return fits && file.notes.every(isNote) ? file : null;
}

// Its `file` is null if it cannot be read.
function stored() {
  const text = read(FILE);
  if (text !== last.text) last = { text, file: text ? opened(text) : EMPTY };
  return last;
}

// Laid end to end, files are still a file: whoever opens it merges them.
function together(files) {
  const exams = files.flatMap((file) => file.exam ?? []).sort((a, b) => new Date(b.set_at) - new Date(a.set_at));
  return { ...EMPTY, reviews: files.flatMap((file) => file.reviews), notes: files.flatMap((file) => file.notes), exam: exams[0] ?? null };
}

const changeKeys = () => keys(CHANGE).filter((key) => opened(read(key)));
const changes = () => together(changeKeys().flatMap((key) => opened(read(key)) ?? []));
const withoutNotes = (file) => JSON.stringify({ ...file, notes: [] });

export const isUnreadable = () => !stored().file;
export const whole = () => together([stored().file ?? EMPTY, changes()]);
export const forPython = () => [stored().file ?? EMPTY, changes()].map(withoutNotes);

// The learner's own calendar day.
export function today(daysOn = 0) {
  return new Date(Date.now() - new Date().getTimezoneOffset() * 60_000 + daysOn * 86_400_000).toISOString().slice(0, 10);
}

// Gives the change's key.
export function add(change) {
  const key = CHANGE + randomId();
  write(key, JSON.stringify({ ...EMPTY, ...change }));
  persisting ??= navigator.storage?.persist?.().catch(() => {});
  tidy(QUIET_MS);
  return key;
}

// Merges the changes into the file, which also finds out whether Python can read it.
export function tidy(wait = 0) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const { text, checked, file } = stored();
    if (file && (changeKeys().length || (text && !checked))) merge().catch(() => {});
  }, wait);
}

// Gives "merged", or why not. `file` is the text of an import.
export async function merge(file) {
  for (;;) {
    const before = stored(), taken = changeKeys(), erased = read(ERASED);
    const { text, problem } = await ask({ kind: "merge", stored: before.text, changes: JSON.stringify(changes()), file });
    if (read(ERASED) !== erased) return null;
    if (stored() !== before || `${changeKeys()}` !== `${taken}`) {
      if (file === undefined) return tidy(QUIET_MS);
      continue;
    }
    if (problem === "unreadable") (before.file = null), announce();
    if (problem) return problem;
    if ((taken.length || file !== undefined) && !save(FILE, text)) return "full";
    stored().checked = true;
    taken.forEach(remove);
    return "merged";
  }
}

// By file name. What cannot be read is handed over as it is.
export function exported() {
  const { text, file } = stored(), readable = { [`${FILE}.json`]: JSON.stringify(whole()) };
  return file ? readable : { [`${FILE}-unreadable.json`]: text, ...(changeKeys().length ? readable : {}) };
}

export function erase() {
  const { text, file } = stored();
  [CHANGE, WORK, DRAFT].flatMap(keys).forEach(remove);
  remove(FILE); // first, to make room for what is set aside
  if (!file && !save(`${FILE}-unreadable-${Date.now()}`, text)) save(FILE, text);
  else save(FILE, JSON.stringify(EMPTY));
  save(ERASED, randomId());
  dispatchEvent(new Event("rl-erased"));
}
