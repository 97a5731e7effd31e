// The reviewer's work: corrections by page, kept in the browser's storage, with undo.
//
// A page's corrections are { checked, kind, values: {field: {value, fragment}}, lists: {fragment: [field]} },
// each part only where it differs from what was extracted. A value of null says that the page states none.

const STORAGE_PREFIX = `jobextract-review:${about.id}:`;

const corrections = new Map();
const knownStates = new Map(); // the table asks for every page's after each correction
const unsaved = new Set();
const undoSteps = [];
const workListeners = [];

const onWork = (listener) => workListeners.push(listener);

/** A page's record with its corrections. */
function stateOf(page) {
  if (!knownStates.has(page)) knownStates.set(page, corrected(page));
  return knownStates.get(page);
}

function corrected(page) {
  const { checked = false, kind = page.kind, values = {}, lists = {} } = corrections.get(page) ?? {};
  const state = {
    checked,
    kind,
    values: { ...page.values, ...values },
    lists: { ...page.lists, ...lists },
    isCorrected: kind !== page.kind || Object.keys({ ...values, ...lists }).length > 0,
  };
  const filled = [
    ...VALUE_FIELDS.filter((field) => state.values[field]),
    ...Object.values(state.lists).flat(),
  ];
  return { ...state, filled: new Set(filled) };
}

/** Lay further corrections over a page's, as one step to undo. */
function correct(page, change) {
  const before = corrections.get(page) ?? {};
  const differing = (part, essence) =>
    Object.fromEntries(
      Object.entries({ ...before[part], ...change[part] }).filter(
        ([key, item]) => JSON.stringify(essence(item)) !== JSON.stringify(essence(page[part][key])),
      ),
    );
  const values = differing("values", (item) => item?.value);
  const lists = differing("lists", (fields) => fields ?? []);
  const after = { ...before, ...change, values, lists };
  undoSteps.push([page, corrections.get(page)]);
  setWork(page, after);
}

function discardWork(page) {
  undoSteps.push([page, corrections.get(page)]);
  setWork(page, undefined);
}

/** Take back the last step, and return its page. */
function undo() {
  const [page, before] = undoSteps.pop() ?? [];
  if (page) setWork(page, before);
  return page;
}

function forgetAllWork() {
  const touched = [...corrections.keys()];
  corrections.clear();
  undoSteps.length = 0;
  touched.forEach(save);
  announceWork(touched);
}

function setWork(page, work) {
  corrections.set(page, work);
  save(page);
  announceWork([page]);
}

function announceWork(changedPages) {
  for (const page of changedPages) knownStates.delete(page);
  for (const listener of workListeners) listener(changedPages);
}

// One key a page, so that two tabs on one report do not write over each other's pages.
function save(page) {
  unsaved.add(page);
  try {
    for (const waiting of [page, ...unsaved]) {
      const work = corrections.get(waiting);
      if (work) localStorage.setItem(STORAGE_PREFIX + waiting.index, JSON.stringify(work));
      else localStorage.removeItem(STORAGE_PREFIX + waiting.index);
      unsaved.delete(waiting);
    }
    warn("");
  } catch (error) {
    warnOfStorage(error);
  }
}

function load(page) {
  const stored = localStorage.getItem(STORAGE_PREFIX + page.index);
  try {
    if (stored) corrections.set(page, JSON.parse(stored));
    else corrections.delete(page);
  } catch {
    toast(`The saved work on ${page.source} is damaged, and was left out.`);
  }
}

function warnOfStorage(error) {
  const cause = error.name === "QuotaExceededError" ? "is full" : "is not available";
  warn(
    `Your work is not being saved, because this browser's storage ${cause}. ` +
      "Download the labels before you reload or close this page.",
  );
}

function restoreWork() {
  try {
    pages.forEach(load);
    localStorage.setItem(STORAGE_PREFIX, "test");
    localStorage.removeItem(STORAGE_PREFIX);
  } catch (error) {
    warnOfStorage(error);
  }
  addEventListener("storage", ({ key }) => {
    const page = pages.find(({ index }) => key === STORAGE_PREFIX + index);
    if (!page) return;
    load(page);
    announceWork([page]);
  });
  addEventListener("beforeunload", (event) => {
    if (unsaved.size) event.preventDefault();
  });
}
