// The page's heading, its help and its keys, and the start of everything.

function drawHeading() {
  const name = /^[\w.-]+$/.test(LABELS_NAME) ? LABELS_NAME : `"${LABELS_NAME}"`;
  document.title = `${about.name} · jobextract review`;
  byId("report-name").textContent = about.name;
  byId("commands").textContent =
    `jobextract evaluate ${name}\njobextract adapt PAGES --labels ${name} -o mine.npz`;
  byId("limit-note").hidden = pages.length === about.pagesRead;
  byId("limit-note").textContent =
    `These are the ${numeral(pages.length)} least certain of the ${counted(about.pagesRead, "page")} read, ` +
    "which is all that a report holds. The figures here describe only them.";
}

function drawTally() {
  const states = pages.map(stateOf).filter((state) => state.kind !== "failed");
  const checked = states.filter((state) => state.checked).length;
  const ads = states.filter((state) => state.kind === "ad").length;
  byId("headline").textContent = `${counted(ads, "job ad")} in ${counted(pages.length, "page")}`;
  byId("tally-text").textContent = `${numeral(checked)} of ${numeral(states.length)} checked`;
  Object.assign(byId("tally-bar"), { max: states.length || 1, value: checked });
  byId("start").hidden = checked === states.length;
  byId("start").textContent = checked ? "Go on with the least certain" : "Start with the least certain";
}

function focusSearch() {
  const isOutOfView = !byId("search").offsetParent;
  if (isOutOfView) {
    document.body.classList.remove("reviewing");
    goTo(null);
  }
  byId("search").focus();
}

/** What a key does where the focus now is, if anything. */
function actionOf({ key, target, ctrlKey, metaKey, altKey }) {
  if (altKey || document.querySelector("dialog[open]") || target === byId("search")) return null;
  if (ctrlKey || metaKey) return key === "z" ? undoAndShow : null;
  const letter = { Delete: "n", Backspace: "n" }[key] ?? key.toLowerCase();
  const actions = { "/": focusSearch, "?": () => byId("help").showModal(), u: undoAndShow };
  if (openPage)
    Object.assign(actions, { j: () => stepPage(1), k: () => stepPage(-1), escape: () => goTo(null) });
  if (openPage?.detail && byId("job").contains(target)) {
    for (const brush of BRUSHES) actions[brush.key] = () => paint(brush.fields);
    actions.w = () => showWholePage(!byId("whole-page").checked);
    if (target === byId("text")) actions.enter = checkAndGoOn;
  }
  return actions[letter];
}

function start() {
  restoreWork();
  drawHeading();
  drawTally();
  onWork(drawTally);
  setUpTable();
  setUpText();
  setUpJob();
  byId("download").addEventListener("click", downloadLabels);
  byId("start").addEventListener("click", () => {
    byId("search").value = "";
    relist({ filter: FILTERS[0], column: "certainty", direction: 1 });
    goTo(pages.find(isToCheck));
  });
  byId("show-help").addEventListener("click", () => byId("help").showModal());
  byId("close-help").addEventListener("click", () => byId("help").close());
  byId("forget").addEventListener("click", () => {
    if (confirm("Forget every correction and check in this report? This cannot be undone.")) forgetAllWork();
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
else warn("This browser is too old for the report. It needs Chrome 111, Firefox 113, Safari 16.4 or later.");
