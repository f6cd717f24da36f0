// The server renders every page. This adds live progress, errors beside their form, sorting, and keys.
"use strict";

const POLL_MILLISECONDS = 1000;
const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// A list's order, filter and ticks, which outlast the replacing of its rows and a visit to a researcher.
const listKey = location.pathname + location.search;
const remembered = JSON.parse(sessionStorage.getItem(listKey));
const list = { field: "order", downwards: false, filter: "", ...remembered, ticked: new Set(remembered?.ticked) };
const collator = new Intl.Collator("ja", { numeric: true });
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
const tickOf = (row) => one("[name=ticked]", row);

function arrange() {
  const body = one("[data-list] tbody");
  if (!body) return;
  const compare = (a, b) => collator.compare(a.dataset[list.field], b.dataset[list.field]);
  const rows = [...body.rows].sort(
    (a, b) => (list.downwards ? compare(b, a) : compare(a, b)) || a.dataset.order - b.dataset.order,
  );
  if (rows.some((row, place) => row !== body.rows[place])) body.append(...rows);
  const words = list.filter.split(/\s+/).map(folded);
  for (const row of rows) {
    row.hidden = !words.every((word) => folded(row.textContent).includes(word));
    tickOf(row).checked = list.ticked.has(tickOf(row).value);
  }
  for (const button of all("[data-sort]")) {
    const isUsed = button.dataset.sort === list.field;
    button.setAttribute("aria-pressed", isUsed);
    button.dataset.arrow = isUsed ? (list.downwards ? "↓" : "↑") : "";
  }
  const shown = rows.filter((row) => !row.hidden);
  const count = rows.filter((row) => tickOf(row).checked).length;
  const label = one("#ticked");
  label.textContent = count ? label.dataset.some.replace("#", count) : label.dataset.none;
  one("#tick-all").checked = shown.length > 0 && shown.every((row) => tickOf(row).checked);
  one("#no-match").hidden = shown.length > 0;
  if (one("#filter").value !== list.filter) one("#filter").value = list.filter;
  sessionStorage.setItem(listKey, JSON.stringify({ ...list, ticked: [...list.ticked] }));
}

function tick(box, isOn) {
  if (isOn) list.ticked.add(box.value);
  else list.ticked.delete(box.value);
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "filter") list.filter = target.value;
  else if (target.name === "ticked") tick(target, target.checked);
  else if (target.id === "tick-all") {
    for (const row of all("[data-list] tbody tr:not([hidden])")) tick(tickOf(row), target.checked);
  } else return;
  arrange();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  // By the second click of a double click, the next person's or page's button may be in this one's place.
  if (event.detail > 1 && target.closest("[data-stay], .verdicts")) event.preventDefault();
  if (target.matches("[data-back]")) history.back();
  if (!target.matches("[data-sort]")) return;
  const { sort, downwards } = target.dataset;
  list.downwards = sort === list.field ? !list.downwards : downwards !== undefined;
  list.field = sort;
  arrange();
});

// Live regions: parts of the page that a later answer from the server replaces.
const served = new Map(all("[data-region]").map((region) => [region.id, region.innerHTML]));

async function ask(address, options) {
  const response = await fetch(address, options);
  return [response, new DOMParser().parseFromString(await response.text(), "text/html")];
}

function show(page) {
  const focused = document.activeElement.id;
  // Parsed here, its meta tag would come alive and reload the page.
  for (const fallback of all("noscript", page)) fallback.remove();
  for (const region of all("[data-region]", page)) {
    if (served.get(region.id) === region.innerHTML) continue;
    served.set(region.id, region.innerHTML);
    document.getElementById(region.id)?.replaceWith(region);
  }
  arrange();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function complain(page, form) {
  let problem = page && one("#problem", page);
  if (!problem) {
    problem = Object.assign(document.createElement("p"), { id: "problem", className: "notice bad", role: "alert" });
    problem.textContent = page?.body.textContent || document.body.dataset.offline;
  }
  one("#problem")?.remove();
  const actions = form?.matches(".stack") && one(":scope > .actions", form);
  if (actions) actions.before(problem);
  else one("#alerts").replaceChildren(problem);
  if (form) problem.scrollIntoView({ block: "center" });
}

async function poll() {
  if (!one("[data-poll]")) return;
  try {
    const [response, page] = await ask(location.href);
    if (!response.ok) return complain(page);
    one("#alerts #problem")?.remove();
    show(page);
  } catch {
    complain();
  }
  setTimeout(poll, POLL_MILLISECONDS);
}

// Forms are sent from here, so that a refusal loses nothing that was typed or chosen.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== "post" || "download" in form.dataset) return;
  event.preventDefault();
  if (one("[aria-busy]") || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const fields = new FormData(form, button);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  button?.setAttribute("aria-busy", true);
  try {
    const [response, page] = await ask(form.action, { method: "POST", body });
    if (!response.ok) complain(page, form);
    else if (!("stay" in form.dataset)) return location.assign(response.url);
    else {
      one("#problem")?.remove();
      show(page);
      poll();
    }
  } catch {
    complain(null, form);
  }
  button?.removeAttribute("aria-busy");
});

addEventListener("pageshow", () => one("[aria-busy]")?.removeAttribute("aria-busy"));

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const files = all("[type=file]", target.form).flatMap((input) => [...input.files]);
  const size = files.reduce((sum, file) => sum + file.size, 0);
  for (const input of all("[type=file]", target.form)) {
    input.setCustomValidity(input === target && size > target.dataset.limit ? target.dataset.tooLarge : "");
  }
  if (target.validity.customError) target.reportValidity();
});

for (const zone of all(".upload")) {
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const input = one("input", zone);
    if (event.dataTransfer.files.length > 1 && !input.multiple) return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const open = one(".pages [aria-current]")?.parentElement;
  const neighbour = { j: open?.nextElementSibling, k: open?.previousElementSibling }[key];
  if (neighbour) location.assign(one("a", neighbour).href.split("#")[0]);
  else all("[data-key]").find((button) => button.dataset.key === key)?.click();
});

arrange();
for (const current of all(".pages [aria-current], nav [aria-current]")) {
  const strip = current.closest(".pages, nav");
  strip.scrollTo(current.offsetLeft - strip.clientWidth / 3, current.offsetTop - strip.clientHeight / 3);
}
setTimeout(poll, POLL_MILLISECONDS / 2);
