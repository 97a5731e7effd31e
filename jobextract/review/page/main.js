// The page's heading, its help and its keys, and the start of everything.

function drawHeading() {
  const name = /^[\w.-]+$/.test(LABELS_NAME) ? LABELS_NAME : `"${LABELS_NAME}"`;
  document.title = `${about.name} · jobextract review`;
  byId("report-name").textContent = about.name;
  byId("commands").textContent =
    `jobextract extract PAGES --labels ${name} -o jobs.csv\n` +
    `jobextract evaluate ${name}\njobextract adapt PAGES --labels ${name} -o mine.npz`;
  byId("limit-note").hidden = pages.length === about.pagesRead;
  byId("limit-note").textContent =
    `These are the ${numeral(pages.length)} least certain of the ${counted(about.pagesRead, "page")} read, ` +
    "which is all that a report holds. The figures here describe only them.";
}

function tellOfLaterWork() {
  const differs = (page) => !same(stateOf(page).row, stateWith(page, page.given).row);
  const later = pages.filter((page) => page.given && differs(page)).length;
  if (later)
    toast(`On ${counted(later, "page")}, this browser's later work is shown in place of the labels.`);
}

function focusSearch() {
  const isOutOfView = !byId("search").offsetParent;
  if (isOutOfView) {
    document.body.classList.remove("reviewing");
    goTo(null);
  }
  byId("search").focus();
  byId("finder").scrollIntoView(); // with the table below it
}

/** What a key does where the focus now is, if anything. */
function actionOf({ key, target, ctrlKey, metaKey, altKey }) {
  if (altKey || document.querySelector("dialog[open]") || target === byId("search")) return null;
  if (ctrlKey || metaKey) return key === "z" ? undoAndShow : null;
  const letter = { Delete: "n", Backspace: "n" }[key] ?? key.toLowerCase();
  const actions = { "/": focusSearch, "?": () => byId("help").showModal(), u: undoAndShow };
  if (openPage)
    Object.assign(actions, { j: () => stepPage(1), k: () => stepPage(-1), escape: () => goTo(null) });
  if (openPage?.detail && !byId("overview").contains(target)) {
    for (const { key, fields } of BRUSHES) actions[key] = () => paint(fields);
    actions.w = () => showWholePage(!byId("whole-page").checked);
    if (target === byId("text")) actions.enter = checkAndGoOn;
  }
  return actions[letter];
}

function start() {
  openStorage(announceWork);
  restoreView();
  drawHeading();
  setUpTable();
  setUpOverview();
  setUpSelection();
  setUpPalette();
  setUpJob();
  relist();
  tellOfLaterWork();
  byId("download-csv").addEventListener("click", () => downloadCsv(pages));
  byId("load").addEventListener("click", () => byId("labels-file").click());
  byId("labels-file").addEventListener("change", async ({ target }) => {
    for (const file of [...target.files]) await loadLabels(file);
    target.value = ""; // so that the same file can be chosen again
  });
  byId("download").addEventListener("click", downloadLabels);
  byId("start").addEventListener("click", () => {
    relist(FIRST_VIEW);
    goTo(pages.find(isToCheck));
  });
  byId("show-help").addEventListener("click", () => byId("help").showModal());
  byId("close-help").addEventListener("click", () => byId("help").close());
  byId("forget").addEventListener("click", () => {
    if (
      confirm(
        "Forget this browser's work on these pages, in every report that holds them? This cannot be undone.",
      )
    )
      forgetAllWork();
  });
  addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || action !== checkAndGoOn) action(); // a held key must not vouch for unseen pages
  });
  if (addressedPage()) followAddress();
}

if ("DecompressionStream" in window) start();
else warn("This browser is too old for the report. It needs Chrome 111, Firefox 121, Safari 16.4 or later.");
