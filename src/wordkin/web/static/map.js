// Moving about the map by mouse, touch or keyboard, and picking an island or a word.
import { COLOURS, GREY, draw, showsWords } from "./map-drawing.js";

const CLOSEST = 120; // pixels to a unit
const STEPS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS = { "+": 1.6, "=": 1.6, "-": 0.625 };

const root = document.querySelector("#map");
const canvas = root.querySelector("canvas");
const chooser = root.querySelector("select");
const panel = root.querySelector(".picked");

const islands = await (await fetch(root.dataset.source)).json();
const words = islands.flatMap((island, number) => {
  island.number = number;
  return island.words.map((word) => Object.assign(word, { island }));
});
const largest = topicsBySize().slice(0, COLOURS.length);
const scene = { islands, colourOf, picked: null };
let view = savedView() ?? wholeMap();
let coloured, frame, saving;

function topicsBySize() {
  const sizes = new Map();
  for (const topic of words.flatMap((word) => word.topics)) sizes.set(topic, (sizes.get(topic) ?? 0) + 1);
  return [...sizes.keys()].sort((a, b) => sizes.get(b) - sizes.get(a));
}

function colourOf({ topics, island }) {
  if (!largest.length) return COLOURS[island.number % COLOURS.length];
  return COLOURS[coloured.findIndex((topic) => topics.includes(topic))] ?? GREY;
}

/** Colour the chosen topic alone, or else the largest ones. */
function chooseColours() {
  coloured = chooser?.value ? [chooser.value] : largest;
  const hasGrey = words.some((word) => colourOf(word) === GREY);
  const items = [...coloured, ...(hasGrey ? ["the rest"] : [])].map((textContent, rank) => {
    const item = Object.assign(document.createElement("li"), { textContent });
    item.style.setProperty("--dot", rank < coloured.length ? COLOURS[rank] : GREY);
    return item;
  });
  root.querySelector(".legend").replaceChildren(...items);
}

function wholeMap() {
  const extent = (axis) => [
    Math.min(...islands.map((island) => island[axis] - island.radius - 2)),
    Math.max(...islands.map((island) => island[axis] + island.radius + 2)),
  ];
  const [[left, right], [top, bottom]] = [extent("x"), extent("y")];
  const scale = Math.min(canvas.clientWidth / (right - left), canvas.clientHeight / (bottom - top));
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

function savedView() {
  const [x, y, scale] = location.hash.slice(1).split(",").map(Number);
  return Number.isFinite(x + y) && scale > 0 ? { x, y, scale } : null;
}

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => draw(canvas, view, scene));
}

function show(changed) {
  view = changed;
  redraw();
  clearTimeout(saving); // browsers limit how often an address may change
  saving = setTimeout(() => {
    const address = new URL(location);
    address.hash = [view.x, view.y, view.scale].map((each) => each.toFixed(1));
    if (chooser?.value) address.searchParams.set("topic", chooser.value);
    else address.searchParams.delete("topic");
    history.replaceState(null, "", address);
  }, 200);
}

function move(right, down) {
  show({ ...view, x: view.x - right / view.scale, y: view.y - down / view.scale });
}

/** The point of the map under the pointer. */
function pointAt({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return {
    x: view.x + (clientX - left - width / 2) / view.scale,
    y: view.y + (clientY - top - height / 2) / view.scale,
  };
}

function zoom(factor, fixed = view) {
  const scale = Math.min(Math.max(view.scale * factor, wholeMap().scale), CLOSEST);
  const towards = (axis) => fixed[axis] + ((view[axis] - fixed[axis]) * view.scale) / scale;
  show({ x: towards("x"), y: towards("y"), scale });
}

function pick(point) {
  const distance = ({ x, y }) => Math.hypot(x - point.x, y - point.y);
  const word = words.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  const isWord = showsWords(view);
  scene.picked = isWord ? word : word.island;
  const [name, about] = [panel.querySelector("b"), panel.querySelector("span")];
  name.textContent = isWord ? word.headword : word.island.name;
  name.lang = isWord ? root.dataset.language : "";
  about.textContent = isWord ? word.definition : `${word.island.words.length} words`;
  Object.assign(panel.querySelector(".entry-link"), { hidden: !isWord, href: `/entries/${word.entry_id}` });
  panel.querySelector(".list-link").href = `/topics/islands/${word.island.number}`;
  panel.hidden = false;
  redraw();
}

// One pointer drags the map, and two also zoom it.
const pointers = new Map();
let travelled = 0;
const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  travelled = pointers.size ? Infinity : 0;
  pointers.set(event.pointerId, event);
});
canvas.addEventListener("pointermove", (now) => {
  const before = pointers.get(now.pointerId);
  if (!before) return;
  const other = [...pointers.values()].find((each) => each !== before);
  pointers.set(now.pointerId, now);
  travelled += gap(now, before);
  if (other) zoom(gap(now, other) / (gap(before, other) || 1), pointAt(other));
  else move(now.clientX - before.clientX, now.clientY - before.clientY);
});
canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
canvas.addEventListener("pointerup", (event) => travelled < 10 && pick(pointAt(event)));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 300), pointAt(event));
});
canvas.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in STEPS) move(...STEPS[event.key].map((step) => 60 * step));
  else if (event.key in ZOOMS) zoom(ZOOMS[event.key]);
  else if (event.key === "Enter") pick(view);
  else return;
  event.preventDefault();
});

for (const button of root.querySelectorAll("[data-zoom]")) {
  const factor = Number(button.dataset.zoom);
  button.addEventListener("click", () => (factor ? zoom(factor, scene.picked ?? view) : show(wholeMap())));
}
chooser?.addEventListener("change", () => {
  chooseColours();
  show(view);
});

chooseColours();
new ResizeObserver(redraw).observe(canvas);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
// A canvas does not ask for fonts by itself.
document.fonts.load("600 16px Syllabics", "ᐃ").then(redraw);
