// The reviewer's work on each page, with undo.
//
// Work is { kind, checked, known, record, changed }: `known` lists the fields that were vouched for, and
// `changed` is a time. It holds the whole record, so that the page stays as it was left under another model.

const knownStates = new Map(); // the table asks for every page's after each correction
const undoSteps = [];
const workListeners = [];

const onWork = (listener) => workListeners.push(listener);
const untouched = ({ kind, record }) => ({ kind, checked: false, known: [], record });

/** The browser's work, or that of the labels which the report was built with: the later of the two. */
function workOf({ id, given }) {
  const own = storedWork.get(id);
  return own && !(given?.changed >= own.changed) ? own : given;
}

/** A page with its work. `record` is the page as an ad, and `row` what an export gives for it. */
function stateOf(page) {
  if (!knownStates.has(page)) knownStates.set(page, stateWith(page, workOf(page)));
  return knownStates.get(page);
}

function stateWith(page, work) {
  const state = { ...untouched(page), ...work, record: { ...page.record, ...work?.record } };
  const isAd = state.kind === "ad";
  const corrected = LABELLED_FIELDS.filter((field) => isAd && !agreeOn(field, state.record, page.record));
  const isCorrected = state.kind !== page.kind || corrected.length > 0;
  const hasWork = isCorrected || state.checked || state.known.length > 0;
  return { ...state, corrected, isCorrected, hasWork, row: isAd ? state.record : page.otherwise };
}

function setWork(page, { kind, checked, known, record }, changed) {
  const work = { kind, checked, known, record: objectOf(MADE_KEYS, (key) => record[key]) };
  const isNeeded = stateWith(page, { ...work, kind: "ad" }).corrected.length || stateWith(page, work).hasWork;
  // Where the report holds a label, that the work was taken back must be kept too.
  storeWork(page.id, isNeeded ? { ...work, changed } : page.given && { changed });
}

/** The time, or just after that of the page's work if another machine's clock was ahead. */
const nextTime = (page) =>
  new Date(Math.max(Date.now(), Date.parse(stateOf(page).changed) + 1 || 0)).toISOString();

/** Make changes, each a [page, parts of its work], as one step to undo. Says whether anything changed. */
function takeStep(name, changes) {
  const made = [];
  for (const [page, change] of changes) {
    const before = stateOf(page);
    const after = { ...before, ...change, record: { ...before.record, ...change.record } };
    if (same(before, after)) continue;
    setWork(page, after, change.changed || nextTime(page));
    made.push({ page, before, after });
  }
  if (!made.length) return false;
  undoSteps.push({ name, made });
  announceWork(made.map(({ page }) => page));
  return true;
}

const correct = (page, name, record) => takeStep(name, [[page, { record }]]);
const discardWork = (page) => takeStep("discarding the work", [[page, untouched(page)]]);

function check(page, checked) {
  takeStep(checked ? "the check" : "unchecking", [
    [page, { checked, known: checked ? LABELLED_FIELDS : [] }],
  ]);
}

/** Take back the last step, and return it. */
function undo() {
  const step = undoSteps.pop();
  if (!step) return null;
  for (const { page, before, after } of step.made) {
    setWork(page, takenBack(stateOf(page), before, after), nextTime(page));
  }
  announceWork(step.made.map(({ page }) => page));
  return step;
}

/** The state `now` without the step from `before` to `after`. What another tab did since then stays. */
function takenBack(now, before, after) {
  const record = { ...now.record };
  for (const field of LABELLED_FIELDS) {
    if (agreeOn(field, now.record, after.record)) Object.assign(record, valuesOf(field, before.record));
    else if (ITEM_FIELDS.includes(field)) {
      const [old, made] = [before.record[field], after.record[field]];
      record[field] = without(record[field], without(made, old));
      for (const item of without(old, [...made, ...record[field]])) {
        record[field].splice(old.indexOf(item), 0, item);
      }
    }
  }
  const partOf = (part) => (same(now[part], after[part]) ? before[part] : now[part]);
  return { ...objectOf(["kind", "checked", "known"], partOf), record };
}

function forgetAllWork() {
  const touched = pages.filter(({ id }) => storedWork.get(id));
  undoSteps.length = 0;
  for (const { id } of touched) storeWork(id, undefined);
  announceWork(touched);
}

function announceWork(workedOn) {
  const ids = new Set(workedOn.map(({ id }) => id));
  const changedPages = pages.filter(({ id }) => ids.has(id)); // copies of a page share its work
  for (const page of changedPages) knownStates.delete(page);
  for (const listener of workListeners) listener(changedPages);
}
