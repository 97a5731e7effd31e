// What is selected in the open page's text: a run of lines, or a phrase within one.

const FRAGMENTS_A_PAGE_KEY = 10;

// `shown` are the lines in sight, `anchor` and `cursor` end the selection, and `phrase` is words within one line.
const reader = { page: null, detail: null, shown: [], anchor: -1, cursor: -1, phrase: "" };
let rangeInText = null; // the last stretch of this drag that lay within the text

const fragmentElement = (index) => byId(`fragment-${index}`);

function selectedFragments() {
  const [first, last] = [reader.anchor, reader.cursor].sort((a, b) => a - b);
  return reader.shown.filter((index) => first <= index && index <= last);
}

function drawSelection() {
  const text = byId("text");
  const selected = selectedFragments();
  text
    .querySelectorAll('[aria-selected="true"]')
    .forEach((old) => old.setAttribute("aria-selected", "false"));
  selected.forEach((index) => fragmentElement(index).setAttribute("aria-selected", "true"));
  if (fragmentElement(reader.cursor)) text.setAttribute("aria-activedescendant", `fragment-${reader.cursor}`);
  else text.removeAttribute("aria-activedescendant");
  byId("text-hint").textContent = selectionHint(selected.length);
}

function selectionHint(count) {
  if (!reader.detail.fragments.length) return "This page has no text.";
  if (byId("palette").hidden) return "Only a job ad has fields.";
  if (reader.phrase) return `“${reader.phrase}” selected`;
  return count ? `${counted(count, "line")} selected` : "Select text, then give it a field.";
}

function selectFragments(anchor, cursor, phrase = "") {
  Object.assign(reader, { anchor, cursor, phrase });
  drawSelection();
}

/** Select whole lines, in place of any words that were dragged over. */
function selectLines(anchor, cursor = anchor) {
  getSelection().removeAllRanges();
  selectFragments(anchor, cursor);
}

function revealFragment(index) {
  selectLines(index);
  fragmentElement(index)?.scrollIntoView({ block: "center" });
}

/** The part of a range that lies within an element. */
function clipped(range, element) {
  const part = new Range();
  part.selectNodeContents(element);
  if (range.compareBoundaryPoints(Range.START_TO_START, part) > 0)
    part.setStart(range.startContainer, range.startOffset);
  if (range.compareBoundaryPoints(Range.END_TO_END, part) < 0)
    part.setEnd(range.endContainer, range.endOffset);
  return part;
}

/** Follow the browser's own selection, whether a mouse, a finger or a pen made it. */
function hearSelection() {
  const selection = getSelection();
  const text = byId("text");
  if (selection.isCollapsed || !text.contains(selection.anchorNode)) return;
  let range = selection.getRangeAt(0).cloneRange();
  // A drag that leaves the text selects all that lies between, which nobody means.
  if (text.contains(selection.focusNode)) rangeInText = range;
  else range = rangeInText ?? clipped(range, selection.anchorNode.parentElement.closest(".fragment") ?? text);
  const parts = [...text.querySelectorAll(".words")]
    .filter((words) => range.intersectsNode(words))
    .map((words) => ({
      index: Number(words.parentElement.dataset.index),
      words: tidy(`${clipped(range, words)}`),
    }))
    .filter(({ words }) => words);
  if (parts.length)
    selectFragments(parts[0].index, parts.at(-1).index, parts.length > 1 ? "" : parts[0].words);
}

function pressOnText(event) {
  const index = Number(event.target.closest(".fragment")?.dataset.index ?? -1);
  if (event.button !== 0 || index < 0) return;
  rangeInText = null;
  if (event.shiftKey && reader.anchor >= 0) {
    event.preventDefault(); // or the browser would select the words between
    byId("text").focus({ preventScroll: true });
    selectLines(reader.anchor, index);
  } else selectLines(index);
}

/** Once a drag ends, the browser shows as selected only what was heard. */
function endDrag() {
  const selection = getSelection();
  if (selection.isCollapsed || !byId("text").contains(selection.anchorNode)) return;
  hearSelection();
  if (!reader.phrase || !byId("text").contains(selection.focusNode)) selection.removeAllRanges();
}

function moveByKey(event) {
  const { shown } = reader;
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: FRAGMENTS_A_PAGE_KEY, PageUp: -FRAGMENTS_A_PAGE_KEY };
  const jump = { Home: -Infinity, End: Infinity, ...step }[event.key];
  if (!jump || !shown.length) return;
  event.preventDefault();
  const cursor = shown[Math.max(0, Math.min(shown.length - 1, shown.indexOf(reader.cursor) + jump))];
  selectLines(event.shiftKey && reader.anchor >= 0 ? reader.anchor : cursor, cursor);
  fragmentElement(cursor).scrollIntoView({ block: "nearest" });
}

function setUpSelection() {
  document.addEventListener("selectionchange", hearSelection);
  document.addEventListener("mouseup", endDrag);
  byId("text").addEventListener("mousedown", pressOnText);
  byId("text").addEventListener("keydown", moveByKey);
}
