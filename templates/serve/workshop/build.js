// The Build page. The server holds the build, so a reload or another tab sees the same one.
import { element } from "/_serve/own-page.js";
import { diagnosticBox } from "/_serve/workshop/remarks.js";
import { askOfProject, askWorkshop, attempt, catalogButton, counted, faultBox, find, folderButton, showPage } from "/_serve/workshop/workshop.js";

const BUSY_MILLISECONDS = 150;
const IDLE_MILLISECONDS = 1000;
const TARGETS = {
  pdf: ["The book and the cards", "PDFs, to read or to print"],
  foundry: ["The Foundry module", "Journals, Items and Actors"],
  site: ["The website", "A folder to put online, or to open from disk"],
  markdown: ["Markdown", "For Obsidian or GitHub"],
  roll20: ["Roll20 files", "Characters and gear to import there"],
  json: ["JSON", "For other programs"],
};
const STAGES = {
  reading: "Reading files",
  "checking-pictures": "Looking at pictures",
  chapters: "Reading chapters",
  typesetting: "Typesetting",
  "book-pictures": "Preparing pictures",
  "card-faces": "Setting the cards",
  "book-galleys": "Setting the entries",
};

await showPage({ needsProject: true });
let choices = await askWorkshop("build");
const [form, result, button] = [find("form"), find("#result"), find("form button")];
const formFault = form.querySelector(".fault");
const nameOf = (target) => TARGETS[target]?.[0] ?? target;

const describe = (target) => {
  if (target === "foundry" && choices.lacks_a_system) return "Journals only. For Items and Actors, name your game system in supplement.yaml";
  return TARGETS[target]?.[1];
};

const showChoices = (ticked) => {
  find("#targets").replaceChildren(find("#targets legend"));
  for (const value of new Set([...Object.keys(TARGETS), ...choices.targets])) {
    const obstacle = value === "pdf" && choices.why_no_book;
    const box = element("input", { type: "checkbox", name: "target", value, checked: ticked.includes(value) && !obstacle, disabled: Boolean(obstacle) });
    const text = element("span", {}, element("b", {}, nameOf(value)), element("small", {}, obstacle || describe(value)));
    find("#targets").append(element("label", { className: "choice" }, box, text));
  }
};

const activity = ({ target, label, done, total }) => {
  let doing = STAGES[label] ?? "";
  if (!doing && /^(book|card)/.test(label)) doing = "Making the pages";
  if (label === target && target) doing = "Laying out entries";
  if (label.endsWith("odds")) doing = "Working out the odds";
  if (label.startsWith("writing")) doing = done ? `Writing files: ${done.toLocaleString("en")}` : "Putting it together";
  if (doing && total > 1) doing += `: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  return doing || "Working";
};

// The rows are kept from one report to the next, so that the bar's own animation runs on.
let steps = null;
const showProgress = ({ targets, progress }) => {
  if (!steps) {
    const rows = ["Checking the catalog", ...targets.map(nameOf)].map((name) => element("li", {}, element("b", {}, name)));
    steps = { rows, bar: element("progress", { ariaLabel: "This step" }), text: element("small") };
    result.replaceChildren(element("div", { className: "panel" }, element("h2", {}, "Building…"), element("ol", { id: "steps" }, rows)));
    find("#spoken").textContent = "Building";
  }
  const now = targets.indexOf(progress.target) + 1;
  steps.rows.forEach((row, at) => (row.className = at < now ? "done" : at === now ? "now" : ""));
  if (steps.bar.parentNode !== steps.rows[now]) steps.rows[now].append(steps.bar, steps.text);
  if (progress.total > 1) steps.bar.value = progress.done / progress.total;
  else steps.bar.removeAttribute("value");
  steps.text.textContent = activity(progress);
};

const productRow = (title, path, ...controls) =>
  element("li", {}, element("div", {}, element("b", {}, title), element("span", { className: "path" }, path)), element("div", { className: "row" }, controls));

const installing = (module, fault) => {
  const id = module.slice("foundry/".length, -".zip".length);
  const code = (text) => element("code", {}, text);
  const list = [
    ["Close Foundry, and open its user data folder. On Windows that is ", code("%localappdata%\\FoundryVTT"), ", unless you chose another in Foundry's configuration."],
    ["In that folder, open ", code("Data"), ", then ", code("modules"), ". Delete ", code(id), " there if you installed it before."],
    ["Copy the folder ", code(id), " there from the module's folder. ", folderButton("Open the module's folder", fault, "show-output", { target: "foundry" })],
    ["Start Foundry, launch a world, and tick the module under Manage Modules."],
  ];
  return element("details", { id: "installing" }, element("summary", {}, "How to install the module in Foundry"), element("ol", {}, list.map((step) => element("li", {}, ...step))));
};

const builtPanel = ({ entries, seconds, products }) => {
  const fault = faultBox();
  const link = (path, textContent, more) => element("a", { className: "button primary", href: `/_serve/workshop/built/${encodeURI(path)}`, textContent, ...more });
  const rows = [
    products.book && productRow("The book", products.book, link(products.book, "Open the book", { target: "_blank" })),
    products.cards && productRow("The cards", products.cards, link(products.cards, "Open the cards", { target: "_blank" })),
    products.module && productRow("The Foundry module", products.module, link(products.module, "Save the module's zip", { download: "" })),
    productRow("Everything that was built", choices.out, folderButton("Open the folder", fault, "show-output")),
  ];
  const heading = element("h2", { className: "good" }, `Built ${counted(entries, "entry", "entries")} in ${seconds.toFixed(1)} s`);
  return element("div", { className: "panel" }, heading, element("ul", { id: "products" }, rows), fault, products.module && installing(products.module, fault));
};

const stoppedPanel = ({ failure, tally }) => {
  if (failure) return element("div", { className: "panel" }, element("h2", {}, "The build stopped"), diagnosticBox(failure));
  const fault = faultBox();
  const advice = `Your catalog has ${tally}, so nothing was written. Open each file that an error names in a text editor, such as Notepad. Mend the line, save, and build again.`;
  return element("div", { className: "panel" }, element("h2", {}, "Something needs mending first"), element("p", {}, advice), catalogButton(fault), fault);
};

const showOutcome = ({ outcome, is_behind }) => {
  const notes = outcome.remarks.filter((each) => each.severity === "note");
  const others = outcome.remarks.filter((each) => each.severity !== "note");
  const parts = [
    is_behind && element("p", { className: "said warning", id: "behind" }, "You have saved changes since this build. Build again to take them in."),
    outcome.built ? builtPanel(outcome.built) : stoppedPanel(outcome),
    outcome.built && others.length && element("p", {}, "These did not stop the build, but are worth a look:"),
    ...others.map(diagnosticBox),
    notes.length && element("details", {}, element("summary", {}, counted(notes.length, "note")), notes.map(diagnosticBox)),
    outcome.more && element("p", {}, `There are ${outcome.more.toLocaleString("en")} more. Mend these, and build again to see them.`),
  ];
  result.replaceChildren(...parts.filter(Boolean));
  find("#spoken").textContent = result.querySelector("h2").textContent;
};

let shown = "";
const show = (job) => {
  const isRunning = Boolean(job && !job.outcome);
  button.disabled = find("#targets").disabled = isRunning;
  if (JSON.stringify(job) === shown) return;
  shown = JSON.stringify(job);
  if (!isRunning) formFault.textContent = "";
  if (isRunning) return showProgress(job);
  steps = null;
  if (job) return showOutcome(job);
  const where = element("span", { className: "path" }, choices.out);
  result.replaceChildren(element("p", { className: "lead" }, "A build checks your catalog, and then writes what you tick to ", where, ". Your own files are never changed."));
};

// The settings may be saved while the page is open.
const renewChoices = async () => {
  const latest = await askWorkshop("build");
  if (JSON.stringify(latest) === JSON.stringify(choices)) return;
  choices = latest;
  showChoices([...form.querySelectorAll(":checked")].map((box) => box.value));
};

// An answer that was on its way when the button was pressed is about the build before.
let presses = 0;
let timer;
let isLost = false;
const poll = async () => {
  const asked = presses;
  try {
    const job = await askWorkshop("build/status");
    if (asked === presses) show(job);
    if (!steps) await renewChoices();
    if (isLost) formFault.textContent = "";
    isLost = false;
  } catch (refusal) {
    formFault.textContent = refusal.message;
    isLost = true;
  }
  pollSoon();
};
const pollSoon = () => {
  clearTimeout(timer);
  timer = setTimeout(poll, steps ? BUSY_MILLISECONDS : IDLE_MILLISECONDS);
};

form.onsubmit = (event) => {
  event.preventDefault();
  const targets = new FormData(form).getAll("target");
  attempt(button, formFault, async () => {
    const job = await askOfProject("build/start", { targets });
    presses += 1;
    show(job);
    result.focus();
    pollSoon();
  });
};

const latest = await askWorkshop("build/status");
showChoices(latest?.targets ?? choices.ticked);
show(latest);
pollSoon();
