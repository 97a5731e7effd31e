// The reviewer's work on each page, with undo.
//
// Work is { kind, checked, known, record, changed }: `known` lists the fields that were corrected or vouched
// for, and `changed` is a time. A checked page keeps its whole record, and so outlives a change of model.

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
  const { kind, checked, known, record } = state;
  const corrected = known.filter((field) => kind === "ad" && !agreeOn(field, record, page.record));
  const isCorrected = kind !== page.kind || corrected.length > 0;
  const hasWork = isCorrected || checked || known.length > 0;
  return { ...state, corrected, isCorrected, hasWork, row: kind === "ad" ? record : page.otherwise };
}

/** The keys of the record that a page's work settles. The others follow the model. */
const settledKeys = ({ checked, known }) => (checked ? MADE_KEYS : known.flatMap((field) => KEYS_OF[field]));

function setWork(page, state, changed) {
  const { kind, checked, known, record } = state;
  const work = { kind, checked, known, record: objectOf(settledKeys(state), (key) => record[key]), changed };
  // Where the report holds a label, that the work was taken back must be kept too.
  storeWork(page.id, stateWith(page, work).hasWork ? work : page.given && { changed });
}

/** The time, or just after that of the page's work if another machine's clock was ahead. */
const nextTime = (page) =>
  new Date(Math.max(Date.now(), Date.parse(stateOf(page).changed) + 1 || 0)).toISOString();

/** Make changes, each a [page, parts of its work], as one step to undo. Says whether anything changed. */
function takeStep(name, changes) {
  const made = [];
  for (const [page, change] of changes) {
    const before = stateOf(page);
    const after = { ...before, ...change };
    if (same(before, after)) continue;
    setWork(page, after, change.changed || nextTime(page));
    made.push({ page, before, after });
  }
  if (!made.length) return false;
  undoSteps.push({ name, made });
  announceWork(made.map(({ page }) => page));
  return true;
}

/** Give keys of a page's record new values. A field that returns to its extracted value is no correction. */
function correct(page, name, values) {
  const { record: old, known, checked } = stateOf(page);
  const record = { ...old, ...values };
  const isKnown = (field) =>
    agreeOn(field, record, old) ? known.includes(field) : checked || !agreeOn(field, record, page.record);
  return takeStep(name, [[page, { record, known: LABELLED_FIELDS.filter(isKnown) }]]);
}

const discardWork = (page) => takeStep("discarding the work", [[page, untouched(page)]]);

function check(page, checked) {
  const isKnown = (field) => checked || !agreeOn(field, stateOf(page).record, page.record);
  takeStep(checked ? "the check" : "unchecking", [
    [page, { checked, known: LABELLED_FIELDS.filter(isKnown) }],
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
  const isKnown = (field) => partOf("known").includes(field) || !agreeOn(field, record, before.record);
  const known = LABELLED_FIELDS.filter(isKnown);
  return { kind: partOf("kind"), checked: partOf("checked"), known, record };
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
