// The open page's text: each line with its fields, and the words of values and skills marked.

const SHORTEST_FOLD = 6; // fragments

function openText(page, detail) {
  Object.assign(reader, { page, detail, anchor: -1, cursor: -1, phrase: "" });
  drawText();
  byId("text").scrollTop = 0;
}

/** Where a record's values stand in the open page. */
function marksOf(record) {
  const place = (field, item) => ({ field, ...placeOf(reader, record, field, item) });
  const phrases = PHRASE_FIELDS.flatMap((field) => record[field].map((item) => place(field, item)));
  const items = SENTENCE_FIELDS.flatMap((field) => record[field].map((item) => place(field, item)));
  const singles = SINGLE_FIELDS.map((field) => place(field));
  for (const mark of [...singles, ...phrases]) mark.pattern = mark.words && patternOf(mark.words);
  const lines = [...singles, ...OTHER_FIELDS.map((field) => place(field)), ...phrases, ...items];
  return { singles, phrases, sentences: fieldsBySentence(record), lines: lines.map(({ line }) => line) };
}

function drawText() {
  const state = stateOf(reader.page);
  const { fragments } = reader.detail;
  const isAd = state.kind === "ad";
  const [marks, extracted] = [state.row, reader.page.record].map(marksOf);
  const isFolded = isAd && !byId("whole-page").checked;
  reader.shown = isFolded ? unfolded(new Set([...marks.lines, ...extracted.lines])) : [...fragments.keys()];

  const children = [];
  let next = 0;
  for (const index of reader.shown) {
    children.push(index > next && gap(next, index), drawFragment(index, state, marks, extracted));
    next = index + 1;
  }
  children.push(next < fragments.length && gap(next, fragments.length));
  const { scrollTop } = byId("text");
  refill(byId("text"), children);
  byId("text").scrollTop = scrollTop;
  byId("palette").hidden = byId("whole-page-label").hidden = !isAd;
  drawSelection();
}

/** The ad, whatever else has or nearly had a field, and the short stretches between these. */
function unfolded(quoted) {
  const shown = [];
  reader.detail.fragments.forEach(({ inAd, nearMiss }, index) => {
    if (!(inAd || nearMiss || quoted.has(index))) return;
    const afterLast = shown.at(-1) + 1;
    const start = index - afterLast < SHORTEST_FOLD ? afterLast : index;
    for (let between = start; between <= index; between++) shown.push(between);
  });
  return shown;
}

// For the mouse only: the keyboard and screen readers have the "Whole page" box.
function gap(start, end) {
  const onclick = () => {
    showWholePage(true);
    fragmentElement(start).scrollIntoView({ block: "center" });
  };
  return el(
    "div",
    { class: "gap", "aria-hidden": "true", onclick },
    `Show ${counted(end - start, "line")} outside the ad`,
  );
}

function showWholePage(isOn) {
  byId("whole-page").checked = isOn;
  drawText();
  fragmentElement(reader.cursor)?.scrollIntoView({ block: "center" });
}

function drawFragment(index, state, marks, extracted) {
  const fragment = reader.detail.fragments[index];
  const lists = marks.sentences.get(fragment.essence) ?? [];
  const singles = marks.singles.filter(({ line }) => line === index);
  const phrases = marks.phrases.filter(
    ({ line }) => line === index || lists.some((field) => field !== "benefit"),
  );
  const isOpen = state.kind === "ad" && !state.checked;
  const doubtOf = (field, item) =>
    isOpen && groundOf(reader, state.record, field, item)?.confidence < UNSURE_BELOW ? "unsure" : null;
  const isLeftOut =
    isOpen && fragment.nearMiss && !lists.length && !extracted.sentences.has(fragment.essence);
  const tags = [
    ...singles.map(({ field }) => tag(field, doubtOf(field))),
    ...lists.map((field) => tag(field, doubtOf(field, fragment.text))),
    isLeftOut ? tag(fragment.nearMiss, "left-out") : null,
  ];
  const classes = {
    fragment: true,
    heading: fragment.isHeading,
    item: fragment.isItem && !fragment.runsOn,
    "runs-on": fragment.runsOn,
    outside: state.kind === "ad" && !fragment.inAd,
  };
  return el(
    "div",
    {
      id: `fragment-${index}`,
      role: "option",
      "aria-selected": "false",
      class: Object.keys(classes)
        .filter((name) => classes[name])
        .join(" "),
      "data-index": index,
    },
    el("span", { class: "tags" }, tags),
    el(
      "span",
      { class: "words", dir: "auto", "data-field": lists[0] },
      marked(fragment.text, singles, phrases),
    ),
  );
}

/** A text with the words of each value and phrase marked. Of two that overlap, the first and longer is. */
function marked(text, singles, phrases) {
  const matches = ({ pattern }) => [...text.matchAll(pattern)].map((match) => [match.index, match[0]]);
  const once = (mark) =>
    text.includes(mark.words) ? [text.indexOf(mark.words), mark.words] : matches(mark)[0];
  const found = [
    ...singles.map((mark) => [mark.field, ...(once(mark) ?? [-1, ""])]),
    ...phrases.flatMap((mark) => matches(mark).map((match) => [mark.field, ...match])),
  ].sort(
    ([, start, words], [, otherStart, otherWords]) => start - otherStart || otherWords.length - words.length,
  );
  const pieces = [];
  let end = 0;
  for (const [field, start, words] of found) {
    if (start < end) continue;
    pieces.push(text.slice(end, start), el("mark", { "data-field": field, title: nameOf(field) }, words));
    end = start + words.length;
  }
  return [...pieces, text.slice(end)];
}
