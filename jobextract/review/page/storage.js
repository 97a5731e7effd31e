// The browser's storage. Work is filed under its page's content, so any report with that page finds it.
// One key a page, so that two tabs do not write over each other's pages.

const STORAGE_PREFIX = "jobextract-review:page:";

const storedWork = new Map(); // by a page's id
const unsaved = new Set();

/** `work` is undefined to forget it. */
function storeWork(id, work) {
  storedWork.set(id, work);
  unsaved.add(id);
  try {
    for (const waiting of [id, ...unsaved]) {
      const kept = storedWork.get(waiting);
      if (kept) localStorage.setItem(STORAGE_PREFIX + waiting, JSON.stringify(kept));
      else localStorage.removeItem(STORAGE_PREFIX + waiting);
      unsaved.delete(waiting);
    }
    warn("");
  } catch (error) {
    warnOfStorage(error);
  }
}

function fetchWork({ id, source }) {
  const stored = localStorage.getItem(STORAGE_PREFIX + id);
  try {
    storedWork.set(id, stored ? JSON.parse(stored) : undefined);
  } catch {
    toast(`The saved work on ${source} is damaged, and was left out.`);
  }
}

function warnOfStorage(error) {
  const cause = error.name === "QuotaExceededError" ? "is full" : "is not available";
  warn(
    `Your work is not being saved, because this browser's storage ${cause}. ` +
      "Download the labels before you reload or close this page.",
  );
}

/** Read what is stored, and tell `onChange` of the pages that another tab works on. */
function openStorage(onChange) {
  try {
    pages.filter((page) => page.id).forEach(fetchWork);
    localStorage.setItem(STORAGE_PREFIX, "test");
    localStorage.removeItem(STORAGE_PREFIX);
  } catch (error) {
    warnOfStorage(error);
  }
  addEventListener("storage", ({ key }) => {
    const changed = pages.filter(({ id }) => key === STORAGE_PREFIX + id);
    changed.forEach(fetchWork);
    if (changed.length) onChange(changed);
  });
  addEventListener("beforeunload", (event) => {
    if (unsaved.size) event.preventDefault();
  });
}
