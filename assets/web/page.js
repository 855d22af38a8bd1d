// Turns through pictures that the app has drawn. Nothing is trained or computed here.
// `book` holds the page's data, which is `PageData` in perceptron_gui/ui/export/web_page.py.
"use strict";

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32];
const SWIPE_PIXELS = 40;
const UNIT_NAMES = { sample: "point", update: "update", epoch: "epoch" };
const ADDRESS_MILLISECONDS = 500;
const element = (id) => document.getElementById(id);

let book;
let lessonIndex = 0;
let unit;
let stepIndex = 0;
let speed;
let timer = null;
let addressTimer = null;
let usesTab = false;
const asLeft = new Map(); // by the lesson's index

const lesson = () => book.lessons[lessonIndex];
const steps = () => lesson().steps[unit] ?? []; // a slide of text has none
const lastIndex = () => Math.max(steps().length - 1, 0);
const isZoomed = () => visualViewport.scale > 1.01;

async function readBook() {
  const bytes = Uint8Array.from(atob(element("book").textContent), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function svgOf(jumps) {
  let place = 0;
  return jumps.map((jump) => book.tags[(place += jump)]).join("");
}

function show() {
  addressTimer ??= setTimeout(writeAddress, ADDRESS_MILLISECONDS);
  const step = steps()[stepIndex];
  if (!step) return;
  document.querySelectorAll(".figure").forEach((svg, index) => {
    svg.innerHTML = svgOf(step.figures[index]);
  });
  element("vector-sum").innerHTML = svgOf(step.vector_sum ?? []);
  for (const stack of document.querySelectorAll(".stack")) {
    stack.querySelector(".present")?.classList.remove("present");
    stack.children[stepIndex].classList.add("present");
  }
  element("description").textContent = step.description;
  element("place").textContent = step.place;
  element("slider").max = lastIndex();
  element("slider").value = stepIndex;
  element("slider").setAttribute("aria-valuetext", step.place);
  dim(["start", "back"], stepIndex === 0);
  dim(["forward", "end"], stepIndex === lastIndex());
}

// A button that was really disabled would lose the keyboard's focus.
function dim(ids, dimmed) {
  for (const id of ids) element(id).setAttribute("aria-disabled", dimmed);
}

function goTo(index) {
  pause();
  stepIndex = Math.min(Math.max(index, 0), lastIndex());
  show();
}

function stepBy(direction) {
  goTo(stepIndex + direction);
}

// As in a presentation, a clicker's step past either end turns to another lesson.
function stepOrTurn(direction, event) {
  const atEdge = stepIndex === (direction > 0 ? lastIndex() : 0);
  if (atEdge && !event.repeat) openLesson(lessonIndex + direction);
  else stepBy(direction);
}

function play() {
  if (lastIndex() === 0) return;
  if (stepIndex === lastIndex()) goTo(0);
  else advance();
  if (stepIndex < lastIndex()) keepPlaying();
}

function keepPlaying() {
  clearInterval(timer);
  timer = setInterval(advance, 1000 / speed);
  element("play").textContent = "Pause";
  element("description").setAttribute("aria-live", "off");
}

function advance() {
  stepIndex += 1;
  if (stepIndex === lastIndex()) pause();
  show();
}

function pause() {
  clearInterval(timer);
  timer = null;
  element("play").textContent = "Play";
  element("description").setAttribute("aria-live", "polite");
}

function togglePlay() {
  if (timer === null) play();
  else pause();
}

function setSpeed(wanted) {
  speed = SPEEDS.find((known) => known >= wanted) ?? SPEEDS.at(-1);
  element("speed").value = speed;
  if (timer !== null) keepPlaying();
}

// To the last step of that unit that is not past so many visits.
function setUnit(wanted, position = steps()[stepIndex]?.position) {
  unit = element("unit").value = wanted;
  for (const part of ["standing", "arithmetic", "outcome"]) {
    element(part).innerHTML = steps().map((step) => `<div>${step[part]}</div>`).join("");
  }
  element("working").hidden = !steps()[0]?.arithmetic;
  element("slide").classList.toggle("has-arithmetic", !element("working").hidden);
  element("vector-sum").toggleAttribute("hidden", !steps()[0]?.vector_sum);
  element("thinning").textContent = lesson().thinning[unit] ?? "";
  goTo(steps().findLastIndex((step) => step.position <= position));
}

function showTexts() {
  const { texts, about, file, file_name: fileName } = lesson();
  for (const [id, html] of Object.entries(texts)) element(id).innerHTML = html;
  element("late-caption").innerHTML = texts.caption;
  element("about").textContent = about;
  element("description").textContent = "";
  element("slide").classList.toggle("reading", Boolean(texts.notes || texts.task));
  element("for-the-app").classList.toggle("has-task", Boolean(texts.task));
  element("for-the-app").hidden = !texts.task && !about;
  element("with-notes").hidden = !texts.notes;
  element("offer").hidden = !file;
  element("no-offer").hidden = Boolean(file);
  URL.revokeObjectURL(element("file").href);
  element("file").href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  element("file").download = fileName;
}

function placeFigures() {
  const svgIn = ({ width, height }) => `<svg class="figure" viewBox="0 0 ${width} ${height}"></svg>`;
  const [main, ...others] = lesson().boxes;
  element("slide").classList.toggle("run", Boolean(main));
  element("slide").classList.toggle("alone", Boolean(main) && !lesson().steps.epoch[0].standing);
  element("controls").hidden = !lesson().about; // it has no points
  element("picture").innerHTML = main ? svgIn(main) : "";
  element("picture").style.setProperty("--shape", main ? main.width / main.height : 1);
  element("figures").innerHTML = others
    .map((box) => `<figure aria-hidden="true"><figcaption>${box.heading}</figcaption>${svgIn(box)}</figure>`)
    .join("");
}

// It is as the reader left it, or else as its author saved it.
function showLesson(index) {
  if (unit) asLeft.set(lessonIndex, { unit, stepIndex, speed });
  lessonIndex = element("lesson").selectedIndex = index;
  showTexts();
  placeFigures();
  dim(["previous-lesson"], index === 0);
  dim(["next-lesson"], index === book.lessons.length - 1);
  const left = asLeft.get(index);
  setUnit((left ?? lesson()).unit, lesson().position);
  if (left) goTo(left.stepIndex);
  setSpeed((left ?? lesson()).speed ?? Infinity);
  document.querySelector("main").scrollTop = 0;
}

// Each lesson gets an entry in the browser's history.
function openLesson(index) {
  if (index < 0 || index >= book.lessons.length) return;
  writeAddress();
  showLesson(index);
  history.pushState(null, "", address());
}

// Such as #lesson=12&update=7.
function address() {
  const place = new URLSearchParams();
  if (book.lessons.length > 1) place.set("lesson", lessonIndex + 1);
  if (steps().length) place.set(UNIT_NAMES[unit], steps()[stepIndex].count);
  return `#${place}`;
}

// Browsers limit how often this may be done, so a quick run of steps does it on a timer.
function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = null;
  if (location.hash !== address()) history.replaceState(null, "", address());
}

function followAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  const index = Number(place.get("lesson")) - 1;
  showLesson(index in book.lessons ? index : 0);
  for (const [known, name] of Object.entries(UNIT_NAMES)) {
    if (!place.has(name)) continue;
    setUnit(known);
    goTo(steps().findLastIndex((step) => step.count <= Number(place.get(name))));
  }
}

function listLessons() {
  let list = element("lesson");
  book.lessons.forEach(({ title, chapter }, index) => {
    if (chapter && chapter !== list.label) {
      list = element("lesson").appendChild(document.createElement("optgroup"));
      list.label = chapter;
    }
    list.append(new Option(`${index + 1} of ${book.lessons.length}: ${title}`));
  });
}

const KEYS = {
  " ": togglePlay,
  b: togglePlay,
  ".": togglePlay,
  arrowright: (event) => stepOrTurn(1, event),
  pagedown: (event) => stepOrTurn(1, event),
  arrowleft: (event) => stepOrTurn(-1, event),
  pageup: (event) => stepOrTurn(-1, event),
  home: () => goTo(0),
  end: () => goTo(lastIndex()),
  1: () => setUnit("sample"),
  2: () => setUnit("update"),
  3: () => setUnit("epoch"),
  "+": () => setSpeed(speed * 2),
  "=": () => setSpeed(speed * 2),
  "-": () => setSpeed(speed / 2),
  n: () => openLesson(lessonIndex + 1),
  p: () => openLesson(lessonIndex - 1),
};

function takeKey(event) {
  if (event.key === "Tab") usesTab = true;
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("button, select")) {
    if (usesTab) return; // for one who came by Tab, it presses them
    event.target.blur();
  }
  event.preventDefault();
  action(event);
}

function listenToButtons() {
  const actions = {
    start: () => goTo(0),
    back: () => stepBy(-1),
    play: togglePlay,
    forward: () => stepBy(1),
    end: () => goTo(lastIndex()),
    "previous-lesson": () => openLesson(lessonIndex - 1),
    "next-lesson": () => openLesson(lessonIndex + 1),
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener("click", action);
    // A click leaves the focus alone, so that Space still plays.
    element(id).addEventListener("mousedown", (event) => event.preventDefault());
  }
}

// On a zoomed page, a finger pans and never steps.
function listenToSwipes() {
  let startX = null;
  visualViewport.addEventListener("resize", () => document.body.classList.toggle("zoomed", isZoomed()));
  element("picture").addEventListener("pointerdown", (event) => {
    const swipes = event.isPrimary && event.pointerType !== "mouse" && !isZoomed();
    startX = swipes ? event.clientX : null;
  });
  element("picture").addEventListener("pointerup", (event) => {
    if (startX !== null && Math.abs(event.clientX - startX) >= SWIPE_PIXELS) {
      stepBy(event.clientX < startX ? 1 : -1);
    }
  });
}

// The style sheet gives the main figure the height that these two leave.
function reportHeights() {
  for (const part of [element("header"), element("numbers")]) {
    const report = () => element("slide").style.setProperty(`--${part.id}`, `${part.offsetHeight}px`);
    new ResizeObserver(report).observe(part);
  }
}

async function begin() {
  element("notice").hidden = true;
  book = await readBook();
  element("speed").append(...SPEEDS.map((known) => new Option(`${known} a second`, known)));
  listLessons();
  element("slider").addEventListener("input", (event) => goTo(event.target.valueAsNumber));
  element("unit").addEventListener("change", (event) => setUnit(event.target.value));
  element("speed").addEventListener("change", (event) => setSpeed(Number(event.target.value)));
  element("lesson").addEventListener("change", (event) => openLesson(event.target.selectedIndex));
  document.addEventListener("keydown", takeKey);
  document.addEventListener("pointerdown", () => (usesTab = false));
  document.addEventListener("change", (event) => usesTab || event.target.blur());
  for (const type of ["keyup", "click", "change", "pointerup"]) document.addEventListener(type, writeAddress);
  addEventListener("popstate", followAddress);
  listenToButtons();
  listenToSwipes();
  reportHeights();
  element("slide").style.fontFamily = `${JSON.stringify(book.font)}, system-ui, sans-serif`;
  element("course").hidden = book.lessons.length === 1;
  element("slide").hidden = false;
  followAddress();
}

begin().catch((error) => {
  element("notice").hidden = false;
  throw error;
});
