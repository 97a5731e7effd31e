// The batch at a glance. Each chart counts the job ads that the other filters admit, and a bar is a filter.

const BARS_SHOWN = 7;
const MOST_BARS = 50;
const MONTHS_SHOWN = 12;

const expandedCharts = new Set();
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const monthName = (month, style) =>
  new Date(`${month}-15`).toLocaleDateString("en", { month: "short", timeZone: "UTC", ...style });

/** The middle of a range, or its one end. */
function yearlyPay({ salary_annual_min: min, salary_annual_max: max }) {
  return ((min ?? max) + (max ?? min)) / 2;
}

function median(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const REGION_NAMES = new Map(pages.flatMap((page) => Object.entries(page.regionNames ?? {})));

function regionName(code) {
  if (code.length === 2) return `${countryName(code)}, no region`;
  return REGION_NAMES.has(code) ? `${REGION_NAMES.get(code)}, ${code.slice(0, 2)}` : code;
}

/** A chart of a field's own choices, in their order. */
const choiceChart = (field, title) => ({
  title,
  barsOf: (row) => [row[field]],
  nameOf,
  draw: (groups, facet) =>
    countBars(facet, groups, [...new Set([...FIELDS[field].choices, ...groups.keys()])]),
});

// By facet. `barsOf` gives the bars that an ad's row counts in, and `draw` gets each bar's rows.
const CHARTS = {
  pay: {
    title: "Pay by occupation",
    barsOf: (row) => [yearlyPay(row) && row.salary_currency && row.occupation && payBarOf(row)],
    nameOf: (bar) => schema.occupations[bar.slice(4)],
    describe: (bar) => `${schema.occupations[bar.slice(4)]}, paid in ${bar.slice(0, 3)}`,
    draw: payBars,
  },
  skill: { title: "Top skills", barsOf: (row) => row.skill, nameOf: String, draw: commonestBars },
  month: {
    title: "Ads by month",
    barsOf: (row) => [row.post_date?.slice(0, 7)],
    nameOf: (bar) => {
      const month = monthName(bar.slice(-7), { year: "numeric" });
      return { "<": `Before ${month}`, ">": `After ${month}` }[bar[0]] ?? month;
    },
    holds: (bar, month) =>
      ({ "<": month < bar.slice(1), ">": month > bar.slice(1) })[bar[0]] ?? month === bar,
    draw: monthColumns,
  },
  region: {
    title: "Regions",
    barsOf: (row) => [row.region_code ?? row.country],
    nameOf: regionName,
    draw: commonestBars,
  },
  work_mode: choiceChart("work_mode", "Work mode"),
  education_level: choiceChart("education_level", "Education required"),
};

const payBarOf = (row) => `${row.salary_currency} ${row.occupation}`;

for (const [facet, { barsOf, nameOf, describe = nameOf, holds = same }] of Object.entries(CHARTS)) {
  const admits = (bar, { kind, row }) => kind === "ad" && barsOf(row).some((own) => own && holds(bar, own));
  FACETS[facet] = { describe, admits };
}

/** `figure` is shown at the bar's end, and `detail` after it. */
function bar(facet, key, share, figure, detail = null) {
  const name = CHARTS[facet].nameOf(key);
  return toggle(
    facet,
    key,
    { class: "bar", title: name, disabled: !share && view.choices[facet] !== key },
    el("span", { class: "name", dir: "auto" }, name),
    " ",
    meter(share),
    el("b", {}, figure),
    detail && [" ", el("span", { class: "quiet" }, detail)],
  );
}

function countBars(facet, groups, keys) {
  const countOf = (key) => groups.get(key)?.length ?? 0;
  const most = Math.max(1, ...keys.map(countOf));
  return { bars: keys.map((key) => bar(facet, key, countOf(key) / most, numeral(countOf(key)))) };
}

/** The bars with the most ads, the chosen one among them, and a button for the rest. */
function commonest(facet, groups) {
  const all = [...groups.keys()].sort(
    (a, b) => groups.get(b).length - groups.get(a).length || collator.compare(a, b),
  );
  const isExpanded = expandedCharts.has(facet);
  const keys = all.filter(
    (key, at) => at < (isExpanded ? MOST_BARS : BARS_SHOWN) || key === view.choices[facet],
  );
  const onclick = () => {
    if (!expandedCharts.delete(facet)) expandedCharts.add(facet);
    drawCharts();
  };
  const offer = isExpanded ? "Fewer" : `More (${numeral(all.length)} in all)`;
  return {
    keys,
    more: all.length > BARS_SHOWN && button({ class: "plain", "data-key": facet, onclick }, offer),
  };
}

function commonestBars(groups, facet) {
  const { keys, more } = commonest(facet, groups);
  return { ...countBars(facet, groups, keys), more };
}

/** One currency at a time, since none is converted. At first, that of the most ads. */
function payBars(groups, facet) {
  const byCurrency = grouped([...groups.values()].flat(), (row) => [row.salary_currency]);
  const currencies = [...byCurrency.keys()].sort(
    (a, b) => byCurrency.get(b).length - byCurrency.get(a).length,
  );
  const currency = [view.choices.pay?.slice(0, 3), view.currency, currencies[0]].find((one) =>
    byCurrency.has(one),
  );
  const own = grouped(byCurrency.get(currency), (row) => [payBarOf(row)]);
  const { keys, more } = commonest(facet, own);
  const pays = keys.map((key) => [key, median(own.get(key).map(yearlyPay))]).sort(([, a], [, b]) => b - a);
  const onchange = ({ target }) => {
    view.currency = target.value;
    choose(facet, null);
  };
  const option = (code) => el("option", { selected: code === currency }, code);
  return {
    bars: pays.map(([key, pay]) =>
      bar(facet, key, pay / pays[0][1], compact(pay), counted(own.get(key).length, "ad")),
    ),
    more,
    ads: byCurrency.get(currency).length,
    note: "Median a year. ",
    control: el(
      "select",
      { "aria-label": "Currency", "data-key": "currency", onchange },
      currencies.map(option),
    ),
  };
}

/** The run of months with the most ads, and a count of those on either side of it. */
function monthColumns(groups, facet) {
  const months = [...groups.keys()].sort();
  const countOf = (key) =>
    months.reduce((sum, month) => sum + (CHARTS.month.holds(key, month) ? groups.get(month).length : 0), 0);
  const runUpTo = (last) =>
    Array.from({ length: MONTHS_SHOWN }, (_, at) => {
      const day = new Date(`${last}-15`);
      day.setUTCMonth(day.getUTCMonth() + at + 1 - MONTHS_SHOWN);
      return day.toISOString().slice(0, 7);
    });
  const total = (run) => run.reduce((sum, month) => sum + (groups.get(month)?.length ?? 0), 0);
  const run = months.map(runUpTo).reduce((best, next) => (total(next) >= total(best) ? next : best));
  const keys = [`<${run[0]}`, ...run, `>${run.at(-1)}`].filter((key) => run.includes(key) || countOf(key));
  const most = Math.max(...run.map(countOf));
  const column = (key) => {
    const [count, isMonth] = [countOf(key), run.includes(key)];
    const name = `${CHARTS.month.nameOf(key)}: ${counted(count, "ad")}`;
    // A year that began just after the first column would be printed over that column's.
    const opensYear = key === run[0] ? key.slice(5) < "11" : isMonth && key.endsWith("-01");
    const stalk = meter(isMonth ? count / most : 0);
    stalk.firstChild.dataset.figure = count ? compact(count) : "";
    const caption = isMonth ? monthName(key, { month: "narrow" }) : { "<": "earlier", ">": "later" }[key[0]];
    return toggle(
      facet,
      key,
      { class: isMonth ? "column" : "column beyond", title: name, "aria-label": name, disabled: !count },
      stalk,
      el("span", { class: "quiet" }, caption),
      el("span", { class: "quiet year" }, opensYear && key.slice(0, 4)),
    );
  };
  return { bars: [el("div", { class: "columns" }, keys.map(column))] };
}

/** For each key that `keysOf` gives, the rows that have it. */
function grouped(rows, keysOf) {
  const groups = new Map();
  for (const row of rows) {
    for (const key of keysOf(row).filter(Boolean)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(row);
    }
  }
  return groups;
}

function chart(facet) {
  const { title, barsOf, draw } = CHARTS[facet];
  const ads = admitted(facet)
    .map(stateOf)
    .filter((state) => state.kind === "ad");
  const groups = grouped(
    ads.map((state) => state.row),
    barsOf,
  );
  const drawn = groups.size
    ? draw(groups, facet)
    : { bars: [el("p", { class: "blank" }, "Not stated in these ads")] };
  const resting = drawn.ads ?? new Set([...groups.values()].flat()).size;
  const basis = `${drawn.note ?? ""}From ${numeral(resting)} of ${counted(ads.length, "ad")}`;
  return el(
    "section",
    { class: "chart", role: "group", "aria-label": title, "data-chart": facet },
    el("header", {}, el("h3", {}, title), drawn.control),
    el("div", { class: "bars" }, drawn.bars),
    el("footer", {}, el("span", { class: "quiet" }, basis), drawn.more),
  );
}

const drawCharts = () => refill(byId("charts"), Object.keys(CHARTS).map(chart));
