// Opening, checking and leaving a page. The address names the open one, so Back and a reload both work.

const MOST_COVERED = 0.5; // of the window, by bars that stay in sight

let openPage = null;

const addressedPage = () => pages[Number(location.hash.slice(1)) - 1] ?? null;

function goTo(page) {
  location.hash = page ? addressOf(page) : "";
}

async function followAddress() {
  const page = addressedPage();
  const detail = page?.detail && (await detailOf(page));
  if (page !== addressedPage()) return; // the reviewer has moved on meanwhile
  const left = openPage;
  openPage = page;
  document.body.classList.toggle("reviewing", page !== null);
  byId("job").hidden = !page;
  if (!page) {
    const place = listing.pages.indexOf(left); // the page may leave the list, and the next takes its place
    relist();
    const isListed = listing.pages.includes(left);
    if (document.activeElement !== byId("search")) focusTable(isListed ? listing.pages.indexOf(left) : place);
    return;
  }
  byId("job-panes").hidden = !detail;
  if (detail) {
    openText(page, detail);
    openRecord();
  }
  drawJobBar();
  markRow(page);
  scrollTo(0, 0);
  byId(detail ? "text" : "job-title").focus({ preventScroll: true });
}

const neighbour = (step) => listing.pages[listing.pages.indexOf(openPage) + step];

function stepPage(step) {
  if (neighbour(step)) goTo(neighbour(step));
}

function drawJobBar() {
  const state = stateOf(openPage);
  const { error, source, certainty } = openPage;
  byId("job-title").textContent = headingOf(state);
  const file = fileOf(openPage);
  byId("job-source").textContent = error ? file : `${percent(certainty)} certain · ${file}`;
  byId("job-source").title = source;
  byId("job-error").textContent = error ? `Cause: ${error}` : "";
  byId("job-error").hidden = !error;
  byId("checked-label").hidden = byId("check-and-next").hidden = Boolean(error);
  byId("checked").checked = state.checked;
  byId("undo").disabled = !undoSteps.length;
  byId("discard").hidden = !state.hasWork;
  for (const radio of byId("kind").elements) {
    radio.checked = radio.value === state.kind;
    radio.disabled = radio.value === "ad" && !reader.detail?.fragments.length;
  }
}

function checkAndGoOn() {
  if (isToCheck(openPage)) check(openPage, true);
  const at = listing.pages.indexOf(openPage);
  const next = listing.pages.slice(at + 1).find(isToCheck) ?? listing.pages.find(isToCheck);
  if (!next) toast("Every page in this list is checked. Download the CSV, or the labels.");
  goTo(next);
}

function undoAndShow() {
  const step = undo();
  if (!step) return toast("There is nothing to undo.");
  const [{ page }, ...others] = step.made;
  const where = others.length
    ? counted(step.made.length, "page")
    : `“${stateOf(page).record.title ?? fileOf(page)}”`;
  toast(`Undid ${step.name}, on ${where}.`);
  if (openPage && !others.length) goTo(page);
}

/** After work that was done with no page open: by undo, by loading labels or in another tab. */
function relistInPlace() {
  const focused = byId("rows").contains(document.activeElement) && document.activeElement.closest("tr");
  const place = focused && focused.sectionRowIndex;
  relist();
  if (focused) focusTable(place);
}

/** Whatever gets the focus is scrolled clear of the bars, however tall zoom or large text makes them. */
function keepClearOfBars() {
  const [tools, actions] = ["text-tools", "job-actions"].map((id) => byId(id).offsetHeight);
  const root = document.documentElement;
  root.classList.toggle("cramped", tools + actions > MOST_COVERED * innerHeight);
  root.style.setProperty("--tools-height", `${tools}px`);
  root.style.setProperty("--actions-height", `${actions}px`);
}

function setUpJob() {
  const thenToText = (action) => () => {
    action();
    byId("text").focus({ preventScroll: true }); // the button itself may have gone
  };
  const clicks = {
    "close-job": () => goTo(null),
    previous: () => stepPage(-1),
    next: () => stepPage(1),
    // The second click of a double one would vouch for a page that nobody has seen.
    "check-and-next": ({ detail: clicks }) => clicks > 1 || checkAndGoOn(),
    undo: thenToText(undoAndShow),
    discard: thenToText(() => discardWork(openPage)),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("checked").addEventListener("change", ({ target }) => check(openPage, target.checked));
  byId("kind").addEventListener("change", ({ target }) =>
    takeStep("the change of kind", [[openPage, { kind: target.value }]]),
  );
  onWork((changedPages) => {
    if (!openPage) relistInPlace();
    if (!changedPages.includes(openPage)) return;
    drawJobBar();
    drawText();
    drawRecord();
  });
  byId("whole-page").addEventListener("change", ({ target }) => showWholePage(target.checked));
  addEventListener("hashchange", followAddress);
  addEventListener("resize", keepClearOfBars);
  for (const id of ["text-tools", "job-actions"]) new ResizeObserver(keepClearOfBars).observe(byId(id));
}
