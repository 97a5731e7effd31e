// Giving the selected text a field.

const LONGEST_PHRASE = 6; // words; a longer line is not taken whole as a skill
const SHORTCUTS = {
  ...{
    duty: "d",
    requirement: "r",
    education: "e",
    experience: "x",
    benefit: "b",
    preferred: "o",
    skill: "i",
  },
  ...{ title: "t", company: "c", location: "l", salary: "s", post_date: "p" },
};

const brushOf = (field) => ({ key: SHORTCUTS[field], fields: [field], name: nameOf(field) });
const BRUSHES = [
  ...LIST_FIELDS.map(brushOf),
  { key: "a", fields: ["education", "experience"], name: "Edu. + exp." },
  ...[...MARK_FIELDS, ...SINGLE_FIELDS, ...PHRASE_FIELDS].map(brushOf),
  { key: "n", fields: [], name: "No field" },
];

/** Give the selection these fields. */
function paint(fields) {
  hearSelection(); // the browser tells of a change only a little later
  const selected = selectedFragments();
  const { kind, record } = stateOf(reader.page);
  const [field] = fields;
  if (kind !== "ad") return;
  if (!selected.length) return toast("Select some text first.");
  const texts = selected.map((index) => reader.detail.fragments[index].text);
  if (SINGLE_FIELDS.includes(field)) takeAsValue(field, selected);
  else if (PHRASE_FIELDS.includes(field))
    togglePhrases(field, reader.phrase ? [reader.phrase] : texts, record);
  else if (MARK_FIELDS.includes(field)) toggleMark(field, texts, record);
  else if (field) {
    const name = `labelling ${counted(texts.length, "line")} as ${fields.join(" and ")}`;
    correct(reader.page, name, relabelled(record, texts, fields, reader.detail));
  } else clearLines(selected, texts, record);
}

/** A sentence may be a duty and name the company too, so a value goes only once no list is left to clear. */
function clearLines(selected, texts, record) {
  const name = `clearing ${counted(texts.length, "line")}`;
  if (correct(reader.page, name, relabelled(record, texts, [], reader.detail))) return;
  const cleared = SINGLE_FIELDS.filter((field) => selected.includes(placeOf(reader, record, field).line));
  correct(reader.page, name, Object.assign({}, ...cleared.map((field) => withFollowers(field, {}, record))));
}

function toggleMark(field, texts, record) {
  const allowed = markable(texts, field, record);
  const lists = (FIELDS[field].within ?? LIST_FIELDS).join(", ");
  if (!allowed.length) return toast(`Only a line with one of these fields can be ${field}: ${lists}.`);
  const isMarked = allowed.every((text) => holds(record[field], text));
  const items = isMarked ? without(record[field], allowed) : joined(record[field], allowed, reader.detail);
  correct(reader.page, `the change of what is ${field}`, { [field]: items });
}

/** A phrase that other ads have gets their spelling, so that it is counted with theirs. */
function togglePhrases(field, texts, record) {
  if (!reader.phrase && texts.some((text) => text.split(" ").length > LONGEST_PHRASE)) {
    return toast(`Drag over the words of the ${field} first.`);
  }
  const usual = pages.flatMap((page) => page.record[field]);
  const spelled = texts.map((text) => {
    const bare = text.replace(/[,;:.]$/, "");
    const isIt = (item) => bare.match(patternOf(item))?.[0] === bare;
    return record[field].find(isIt) ?? usual.find((item) => folded(item) === folded(bare)) ?? bare;
  });
  const added = [...new Set(without(spelled, record[field]))].filter(Boolean);
  const items = added.length ? [...record[field], ...added] : without(record[field], spelled);
  setValue(reader.page, field, { [field]: items });
}

function takeAsValue(field, selected) {
  const { page, detail, phrase } = reader;
  const lines = selected.map((index) =>
    detail.fragments[index].text.slice(detail.fragments[index].valueStart),
  );
  const texts = phrase ? [phrase] : lines;
  if (!formOf(field).follow) return setValue(page, field, { [field]: texts.join(" ") });
  if (field === "location" && knownPlace("location", texts[0], detail)) {
    return setValue(page, field, placeValues([...new Set(texts)], detail));
  }
  const isSelected = ({ fragment, values }) =>
    selected.includes(fragment) && (!phrase || phrase.includes(wordingOf(field, values)));
  const offer = texts.length === 1 || field !== "location" ? detail.offers[field].find(isSelected) : null;
  if (offer) setValue(page, field, offer.values);
  else editValue(reader, field, texts.join(field === "location" ? "; " : " "));
}

function brushButton({ key, fields, name }) {
  const onclick = () => {
    byId("text").focus({ preventScroll: true });
    paint(fields);
  };
  const shortcut = key && el("kbd", { "aria-hidden": "true" }, key.toUpperCase());
  return button({ "data-field": fields[0], "aria-keyshortcuts": key, onclick }, name, shortcut);
}

const setUpPalette = () => refill(byId("palette"), BRUSHES.map(brushButton));
