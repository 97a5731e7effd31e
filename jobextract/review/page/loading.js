// A label file read back into the page. `review --labels` does the same, with the grammars at hand.

const KINDS = ["ad", "listing", "not_ad"];
const SHARE_OF_SAME_PAGE = 0.9; // of a page's words, which the markup in a label must hold

async function loadLabels(file) {
  const lines = (await file.text()).split("\n");
  const labels = [];
  const changes = new Map();
  let strays = 0;
  for (const [index, line] of lines.entries()) {
    try {
      if (line.trim()) labels.push({ line: index + 1, label: checkedLabel(JSON.parse(line)) });
    } catch {
      return toast(`Nothing was loaded: line ${index + 1} of ${file.name} is not a label.`);
    }
  }
  const whole = labels.filter(({ label }) => !label.fields);
  // A file that never gives a field of a later release was written without it, not against it.
  const used = LABELLED_FIELDS.filter(
    (field) => FIELDS[field].isFirst || whole.some(({ label }) => field in label),
  );
  for (const { line, label } of labels) {
    const page = await pageOfLabel(label);
    if (!page) strays++;
    try {
      if (page) changes.set(page, workOfLabel({ fields: used, ...label }, page, await detailOf(page)));
    } catch {
      return toast(`Nothing was loaded: line ${line} of ${file.name} has a value of the wrong type.`);
    }
  }
  const isOutdated = ([page, { changed }]) => stateOf(page).hasWork && stateOf(page).changed > changed;
  const fresh = [...changes].filter((change) => !isOutdated(change));
  takeStep(`loading ${file.name}`, fresh);
  const notes = [
    `Loaded ${counted(fresh.length, "label")}.`,
    changes.size > fresh.length && `Kept your later work on ${counted(changes.size - fresh.length, "page")}.`,
    strays && `Left out, with no page in this report: ${counted(strays, "label")}.`,
  ];
  toast(notes.filter(Boolean).join(" "));
}

function checkedLabel(line) {
  const label = {
    kind: "ad",
    ...Object.fromEntries(Object.entries(line).filter(([, value]) => value !== null)),
  };
  if (!KINDS.includes(label.kind) || typeof (label.file ?? label.html) !== "string") throw new TypeError();
  return label;
}

/** By its id or, for a label without one, by its file's name and the words of its page. */
async function pageOfLabel({ review, file = "", html }) {
  const readable = pages.filter((page) => page.id);
  const byId = readable.find((page) => page.id === review?.page);
  if (byId) return byId;
  const stepsOf = (path) => path.split(/[/\\]/).reverse();
  const likeness = (page) =>
    [...stepsOf(page.source), null].findIndex((step, at) => step !== stepsOf(file)[at]);
  const namesakes = readable.filter((page) => (review?.page ? page.source === file : likeness(page) > 0));
  for (const page of namesakes.sort((one, other) => likeness(other) - likeness(one))) {
    if (html === undefined || (await holdsPage(html, page))) return page;
  }
  return null;
}

async function holdsPage(html, page) {
  if (html === (await unpack(page.carried)).html) return true;
  const texts = (await unpack(page.detail)).fragments.map(({ text }) => text);
  const words = [...new Set(texts.join(" ").match(/[\p{L}\p{N}]+/gu))];
  return words.filter((word) => html.includes(word)).length > SHARE_OF_SAME_PAGE * words.length;
}

function workOfLabel(label, page, detail) {
  const { checked = true, changed = "", record: shown } = label.review?.page ? label.review : {};
  const isAd = label.kind === "ad";
  const known = LABELLED_FIELDS.filter((field) => isAd && (label.fields.includes(field) || field in label));
  const record = { ...page.record, ...(isAd && shown) };
  for (const field of known) {
    if (same(label[field], labelValueOf(field, record))) continue;
    Object.assign(record, withFollowers(field, labelledValues(field, label[field], detail), record));
  }
  for (const mark of MARK_FIELDS)
    if (!known.includes(mark)) record[mark] = markable(record[mark], mark, record);
  if (!MADE_KEYS.every((key) => fits(key, record[key]))) throw new TypeError();
  const isWhole = !isAd || keysWhere((field) => field.isFirst).every((field) => known.includes(field));
  return { kind: label.kind, checked: checked && isWhole, known, changed, record };
}

function labelledValues(field, value, detail) {
  const { label, type } = FIELDS[field];
  if (isBlank(value)) return {};
  if (field === "location") return placeValues([value].flat(), detail);
  if (label === "post_date") return { post_date: value.iso ?? null, post_date_text: value.text ?? null };
  if (label !== "salary") return { [field]: type === "list" ? [value].flat() : [value].flat()[0] };
  const pay = Object.fromEntries(PAY_PARTS.map((part) => [`salary_${part}`, value[part] || null]));
  return { ...pay, salary: value.text || amountsOf(pay) || null };
}

function fits(key, value) {
  const { type } = FIELDS[key];
  if (type === "list") return value.every((item) => typeof item === "string" && item);
  if (type === "date") return value === null || isDay(value);
  return value === null || (typeof value === (type === "text" ? "string" : type) && value !== "");
}
