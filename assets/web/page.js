// Turns through pictures that the app has drawn. Nothing is trained or computed here.
// `book` holds the page's data, which is `PageData` in perceptron_gui/ui/export/web_page.py.
"use strict";

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32];
const SWIPE_PIXELS = 40;
const narrow = matchMedia("(max-width: 760px)");
const element = (id) => document.getElementById(id);

let book;
let lessonIndex = 0;
let unit;
let stepIndex = 0;
let speed;
let timer = null;

const lesson = () => book.lessons[lessonIndex];
const steps = () => lesson().steps[unit];
const lastIndex = () => steps().length - 1;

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
  const step = steps()[stepIndex];
  element("picture").classList.toggle("tall", narrow.matches);
  element("picture").innerHTML = svgOf(narrow.matches ? step.tall : step.wide);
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
function setUnit(wanted, position = steps()[stepIndex].position) {
  if (!(wanted in lesson().steps)) return;
  unit = element("unit").value = wanted;
  goTo(steps().findLastIndex((step) => step.position <= position));
}

function openLesson(index) {
  if (index < 0 || index >= book.lessons.length) return;
  lessonIndex = element("lesson").selectedIndex = index;
  element("title").textContent = lesson().title;
  element("about").textContent = lesson().about;
  const units = Object.keys(lesson().steps);
  const option = (name) => new Option(`By ${name === "sample" ? "point" : name}`, name);
  element("unit").replaceChildren(...units.map(option));
  element("unit").disabled = units.length === 1;
  dim(["previous-lesson"], index === 0);
  dim(["next-lesson"], index === book.lessons.length - 1);
  setUnit(lesson().unit, lesson().position);
  setSpeed(lesson().speed ?? Infinity);
  document.querySelector("main").scrollTop = 0;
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
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("button, select")) return; // it presses them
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

function listenToSwipes() {
  let startX = null;
  element("picture").addEventListener("pointerdown", (event) => {
    startX = event.isPrimary && event.pointerType !== "mouse" ? event.clientX : null;
  });
  element("picture").addEventListener("pointerup", (event) => {
    if (startX !== null && Math.abs(event.clientX - startX) >= SWIPE_PIXELS) {
      stepBy(event.clientX < startX ? 1 : -1);
    }
  });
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
  narrow.addEventListener("change", show);
  listenToButtons();
  listenToSwipes();
  element("picture").style.fontFamily = `${JSON.stringify(book.font)}, system-ui, sans-serif`;
  element("course").hidden = book.lessons.length === 1;
  element("controls").hidden = false;
  openLesson(0);
}

begin().catch((error) => {
  element("notice").hidden = false;
  throw error;
});
