// Building elements. Strings only ever become text nodes and attribute values, never markup.

const byId = (id) => document.getElementById(id);

/** An element. An attribute named "on..." is a listener; unset attributes and children are left out. */
function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  const isSet = (value) => value !== false && value !== null && value !== undefined;
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isSet(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(isSet));
  return element;
}

const button = (attributes, ...children) => el("button", { type: "button", ...attributes }, ...children);

/** Replace an element's children. Focus passes to the new control with the same `data-key`. */
function refill(element, children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
  if (key) element.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}

function meter(share) {
  const bar = el("span");
  bar.style.width = percent(share);
  return el("span", { class: "meter", "aria-hidden": "true" }, bar);
}

const percent = (share) => `${Math.round(share * 100)}%`;
const numeral = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;

const TOAST_MILLISECONDS = 6000;
let toastTimer;

/** Say something in passing, on the screen and to screen readers. */
function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MILLISECONDS);
}

/** Say something that stays until it is taken back with "". */
function warn(message) {
  byId("warning").hidden = !message;
  byId("warning").textContent = message;
}
