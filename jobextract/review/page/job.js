// Opening, checking and leaving a page. The address names the open one, so Back and a reload both work.

let openPage = null;

const addressedPage = () => pages[Number(location.hash.slice(1)) - 1] ?? null;
const isToCheck = (page) => page.kind !== "failed" && !stateOf(page).checked;

function goTo(page) {
  location.hash = page ? addressOf(page) : "";
}

async function followAddress() {
  const page = addressedPage();
  const detail = page?.detail && (await unpack(page.detail));
  if (page !== addressedPage()) return; // the reviewer has moved on meanwhile
  const left = openPage;
  openPage = page;
  document.body.classList.toggle("reviewing", page !== null);
  byId("job").hidden = !page;
  if (!page) {
    relist();
    if (document.activeElement !== byId("search")) linkOf(left)?.focus();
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
  const file = source.slice(sharedFolder.length);
  byId("job-source").textContent = error ? file : `${percent(certainty)} certain · ${file}`;
  byId("job-source").title = source;
  byId("job-error").textContent = error ? `Cause: ${error}` : "";
  byId("job-error").hidden = !error;
  byId("checked-label").hidden = byId("check-and-next").hidden = Boolean(error);
  byId("checked").checked = state.checked;
  byId("undo").disabled = !undoSteps.length;
  byId("discard").hidden = !state.checked && !state.isCorrected;
  for (const radio of byId("kind").elements) {
    radio.checked = radio.value === state.kind;
    radio.disabled = radio.value === "ad" && !reader.detail?.fragments.length;
  }
}

function checkAndGoOn() {
  if (isToCheck(openPage)) correct(openPage, { checked: true });
  const at = listing.pages.indexOf(openPage);
  const next = listing.pages.slice(at + 1).find(isToCheck) ?? listing.pages.find(isToCheck);
  if (!next) toast("Every page in this list is checked. Download the labels to use them.");
  goTo(next);
}

function undoAndShow() {
  const page = undo();
  if (page) goTo(page);
  else toast("There is nothing to undo.");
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
    "check-and-next": checkAndGoOn,
    undo: thenToText(undoAndShow),
    discard: thenToText(() => discardWork(openPage)),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("checked").addEventListener("change", ({ target }) => correct(openPage, { checked: target.checked }));
  byId("kind").addEventListener("change", ({ target }) => correct(openPage, { kind: target.value }));
  onWork((changedPages) => {
    if (!changedPages.includes(openPage)) return;
    drawJobBar();
    drawText();
    drawRecord();
  });
  addEventListener("hashchange", followAddress);
}
