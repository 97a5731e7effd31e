// A record's values in its page's text. A record holds texts, not places, so work outlives a change of model.

/** What the copies of a repeated sentence share. */
const essenceOf = (text) => text.toLowerCase().replace(/^[\s•·*-]+|[.;,]$/g, "");

/** A page's `detail`, with the line of each sentence: its first copy in the ad, else its first at all. */
async function detailOf(page) {
  const detail = await unpack(page.detail);
  detail.lines = new Map();
  detail.fragments.forEach((fragment, index) => {
    fragment.essence = essenceOf(fragment.text);
    const earlier = detail.fragments[detail.lines.get(fragment.essence)];
    if (!earlier || (fragment.inAd && !earlier.inAd)) detail.lines.set(fragment.essence, index);
  });
  return detail;
}

/** The sentence fields of each sentence, by its essence. */
function fieldsBySentence(record) {
  const found = new Map();
  for (const field of SENTENCE_FIELDS) {
    for (const essence of record[field].map(essenceOf))
      found.set(essence, [...(found.get(essence) ?? []), field]);
  }
  return found;
}

const patterns = new Map();
const WORD_CHARACTER = "[\\w\\u00c0-\\u024f\\u0370-\\u052f]"; // of scripts that part their words; \p is slow to build

/** Finds whole words in any case, with or without hyphens, stops or spaces, in the singular or plural. */
function patternOf(phrase) {
  if (!patterns.has(phrase)) {
    const stem = phrase.replace(/([A-Za-z]{3})s$/, "$1").replace(/(?<=.)[\s.-]+(?=.)/g, "");
    const letters = [...stem].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
    const isShort = letters.length <= 2; // "IT" is not "it"
    const words = `(?<!${WORD_CHARACTER})${letters.join(isShort ? "\\.?" : "[\\s.-]{0,3}")}s?(?!${WORD_CHARACTER})`;
    patterns.set(phrase, new RegExp(words, isShort ? "g" : "gi"));
  }
  return patterns.get(phrase);
}

/** How extraction came by a field's value, or by one of its items. Undefined for a reviewer's. */
function groundOf({ page, detail }, record, field, item) {
  const grounds = detail.grounds[field] ?? [];
  if (item !== undefined) return grounds.find((ground) => ground.text === item);
  return agreeOn(field, record, page.record) ? grounds[0] : undefined;
}

// The keys that make two spellings one value.
const MEANINGS = {
  salary: ["salary_min", "salary_max"],
  post_date: ["post_date"],
  closing_date: ["closing_date"],
};

/** Where the text shows a field's value or item, as { line, words }. The line is -1 if it does not. */
function placeOf(opened, record, field, item) {
  const { fragments, lines, offers } = opened.detail;
  const words = item ?? (field === "location" ? record.location : wordingOf(field, record));
  const grounded = groundOf(opened, record, field, item)?.fragment ?? -1;
  if (!words || grounded >= 0) return { line: grounded, words };
  if (SENTENCE_FIELDS.includes(field)) return { line: lines.get(essenceOf(item)) ?? -1, words };
  const isSame = ({ values }) => MEANINGS[field].every((key) => values[key] === record[key]);
  const offer =
    record[field] && MEANINGS[field] && offers[field]?.find((one) => one.fragment >= 0 && isSame(one));
  if (offer) return { line: offer.fragment, words: wordingOf(field, offer.values) };
  if (![...SINGLE_FIELDS, ...PHRASE_FIELDS, "job_id"].includes(field)) return { line: -1, words };
  const pattern = patternOf(words);
  const showing = [...fragments.keys()].filter((index) => fragments[index].text.search(pattern) >= 0);
  const line = lines.get(essenceOf(words)) ?? showing.find((index) => fragments[index].inAd) ?? showing[0];
  return { line: line ?? -1, words };
}

const holds = (items, text) => items.some((item) => essenceOf(item) === essenceOf(text));
const without = (items, texts) => items.filter((item) => !holds(texts, item));

/** A list with further sentences, each once and in the page's order. */
function joined(items, texts, { lines }) {
  const all = [...items];
  const lineOf = (text) => lines.get(essenceOf(text));
  for (const text of texts) {
    const next = all.findIndex((item) => lineOf(item) > lineOf(text));
    if (!holds(all, text)) all.splice(next < 0 ? all.length : next, 0, text);
  }
  return all;
}

/** The sentences that may have a mark: only one that asks for something can be preferred. */
function markable(texts, mark, record) {
  const lists = FIELDS[mark].within ?? LIST_FIELDS;
  return texts.filter((text) => lists.some((field) => holds(record[field], text)));
}

/** These lists, and the marks that still apply. */
function withMarks(record, lists) {
  const after = { ...record, ...lists };
  return { ...lists, ...objectOf(MARK_FIELDS, (mark) => markable(after[mark], mark, after)) };
}

/** The lists once these sentences have just these fields. */
function relabelled(record, texts, fields, detail) {
  const listOf = (field) =>
    fields.includes(field) ? joined(record[field], texts, detail) : without(record[field], texts);
  return withMarks(record, objectOf(LIST_FIELDS, listOf));
}
