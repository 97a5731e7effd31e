// What stands above the table: the tally, the search, the filters, the charts and how full each field is.

const TILE_FIELDS = [...SINGLE_FIELDS, ...LIST_FIELDS, ...PHRASE_FIELDS, "occupation"];

function drawTally() {
  const states = pages.map(stateOf).filter((state) => state.kind !== "failed");
  const checked = states.filter((state) => state.checked).length;
  const ads = states.filter((state) => state.kind === "ad").length;
  byId("headline").textContent = `${counted(ads, "job ad")} in ${counted(pages.length, "page")}`;
  byId("tally-text").textContent = `${numeral(checked)} of ${numeral(states.length)} checked`;
  Object.assign(byId("tally-bar"), { max: states.length || 1, value: checked });
  byId("start").hidden = checked === states.length;
  byId("start").textContent = checked ? "Go on with the least certain" : "Start with the least certain";
  byId("glance").hidden = !ads;
}

function drawStatuses() {
  const others = admitted("status");
  const statusButton = (name) => {
    const own = others.filter((page) => !name || STATUSES[name].admits(stateOf(page), page));
    return toggle("status", name, {}, name ?? "All", " ", el("b", {}, numeral(own.length)));
  };
  refill(byId("filters"), [null, ...Object.keys(STATUSES)].map(statusButton));
}

function drawTiles() {
  const ads = admitted("lacking")
    .map(stateOf)
    .filter((state) => state.kind === "ad");
  const tile = (field) => {
    const missing = ads.filter((state) => lacks(state, field)).length;
    const share = (ads.length - missing) / (ads.length || 1);
    const figures = [el("b", {}, percent(share)), " ", el("small", {}, `${numeral(missing)} without`)];
    return toggle("lacking", field, { "data-field": field }, nameOf(field), " ", figures, meter(share));
  };
  refill(byId("tiles"), TILE_FIELDS.map(tile));
}

/** How many pages are listed, and each choice that narrows them. */
function drawChoices() {
  const choices = Object.entries(view.choices);
  const { length } = listing.pages;
  const chip = ([facet, choice]) => {
    const onclick = () => {
      choose(facet, null);
      if (choices.length === 1) byId("listed").focus();
    };
    const name = FACETS[facet].describe(choice);
    return button(
      { class: "chip", "data-key": facet, "aria-label": `Remove filter: ${name}`, onclick },
      name,
    );
  };
  const onclick = () => downloadCsv(listing.pages);
  refill(byId("listed"), [
    length ? `${numeral(length)} of ${counted(pages.length, "page")} ` : "No page matches ",
    ...choices.map(chip),
    length > 0 && length < pages.length && button({ class: "plain", onclick }, "Download these as CSV"),
  ]);
  if (byId("search").value.trim() !== (view.choices.search ?? ""))
    byId("search").value = view.choices.search ?? "";
}

function drawFigures() {
  drawTally();
  drawStatuses();
  if (document.body.classList.contains("reviewing")) return; // the rest is out of sight
  drawTiles();
  drawCharts();
}

function setUpOverview() {
  onList(drawFigures);
  onList(drawChoices);
  onWork(drawFigures);
  byId("search").addEventListener("input", ({ target }) => choose("search", target.value.trim()));
  byId("search").addEventListener("keydown", (event) => {
    if (!["Escape", "Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
    event.preventDefault(); // or Escape would empty the box
    focusTable();
  });
}
