// Paints the map. A view is the point in the middle, and a scale in pixels to a unit.

const WORDS_READABLE = 26; // the scale from which words are named, and not islands
const FAMILY = getComputedStyle(document.body).fontFamily;

// More colours than these cannot be told apart.
export const COLOURS = [
  "#1b9e77", "#e8702a", "#3b7dd8", "#d63f8c", "#d9b400", "#8559c9",
  "#2bbfd4", "#a3622d", "#8bc34a", "#d32f2f", "#f2a0c0", "#5f7f1f",
];
export const GREY = "#9aa09c80";
export const showsWords = (view) => view.scale >= WORDS_READABLE;

export function draw(canvas, view, { islands, colourOf, picked }) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const theme = (name) => getComputedStyle(canvas).getPropertyValue(`--${name}`);
  const [land, ink] = ["card", "ink"].map(theme);
  const place = ({ x, y }) => [
    width / 2 + (x - view.x) * view.scale,
    height / 2 + (y - view.y) * view.scale,
  ];
  const isInSight = (thing) => {
    const [x, y] = place(thing);
    const reach = (thing.radius ?? 1) * view.scale;
    return x > -reach && y > -reach && x < width + reach && y < height + reach;
  };
  const dot = Math.min(0.68 * view.scale, 8);
  const circle = (thing, radius) => {
    pen.beginPath();
    pen.arc(...place(thing), radius, 0, 2 * Math.PI);
  };

  const seen = islands.filter(isInSight);
  const words = seen.flatMap((island) => island.words).filter(isInSight);
  pen.fillStyle = land;
  for (const island of seen) {
    circle(island, (island.radius + 0.5) * view.scale);
    pen.fill();
  }
  for (const word of words) {
    pen.fillStyle = colourOf(word);
    circle(word, dot);
    pen.fill();
  }
  if (picked) {
    Object.assign(pen, { strokeStyle: ink, lineWidth: 3 });
    circle(picked, picked.radius ? (picked.radius + 0.5) * view.scale : dot + 3);
    pen.stroke();
  }

  const write = labeller(pen, ink, land);
  if (showsWords(view)) {
    for (const word of words) {
      const [x, y] = place(word);
      write(word.headword, x, y + dot + 11);
    }
  } else {
    for (const island of seen) {
      const names = island.name.split(", ").slice(0, Math.ceil((island.radius * view.scale) / 55));
      write(names.join(", "), ...place(island));
    }
  }
}

/** Gives a function that writes a label, unless it would cover an earlier one. */
function labeller(pen, ink, halo) {
  const taken = [];
  Object.assign(pen, { font: `600 16px ${FAMILY}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { fillStyle: ink, strokeStyle: halo, lineWidth: 6, lineJoin: "round" });
  return (text, x, y) => {
    const reach = pen.measureText(text).width / 2 + 3;
    const covers = (other) => Math.abs(other.y - y) < 19 && Math.abs(other.x - x) < other.reach + reach;
    if (taken.some(covers)) return;
    taken.push({ x, y, reach });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  };
}
