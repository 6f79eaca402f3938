// Draws the result as a PNG. The words, faces and colours are read from the page, and nothing leaves the browser.

const WIDTH = 1080;
const MARGIN = 64;
const INNER = WIDTH - 2 * MARGIN;
const TALLEST = 3000; // The picture is cut to what it needs.

const style = (element, name) => getComputedStyle(element).getPropertyValue(name).trim();
const colour = (name) => style(document.documentElement, `--${name}`);
const font = (weight, size) => `${weight} ${size}px ${style(document.body, "font-family")}`;

/** Firefox draws an SVG only if it states a size, and Safari only as sharp as that. */
async function load(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  const svg = new DOMParser().parseFromString(await answer.text(), "image/svg+xml").documentElement;
  svg.setAttribute("width", 400);
  svg.setAttribute("height", 400);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();
  return image;
}

const readFace = (image) => image && { address: image.src, colour: style(image, "background-color") };

/** All at once, as the table may be redrawn while the art is fetched. */
function read(button) {
  const result = button.closest(".result");
  const all = (selector, within = result) => [...within.querySelectorAll(selector)];
  return {
    ...button.dataset,
    note: result.querySelector("#stand-in")?.textContent,
    winner: readFace(result.querySelector(".podium img")),
    isLong: Boolean(result.querySelector(".race.long")),
    lanes: all(".race li").map((lane) => ({
      face: readFace(lane.querySelector("img")),
      name: all("bdi, small", lane).map((part) => part.textContent).join(" · "),
      wins: lane.querySelector("b").textContent,
      laps: all("i", lane).map((lap) => ({ filled: lap.dataset.filled / 10, won: lap.matches(".won-it") })),
    })),
    moments: all(".moments > a").map((moment) => ({
      face: readFace(moment.querySelector("img")),
      tone: style(moment, "--tone"),
      title: moment.querySelector(":scope > b").textContent,
      text: moment.querySelector(".said").textContent,
    })),
  };
}

class Sheet {
  constructor(images) {
    this.images = images;
    this.canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: TALLEST });
    this.pen = this.canvas.getContext("2d");
    this.pen.textBaseline = "middle";
  }

  box(x, y, width, height, radius, fill) {
    const { pen } = this;
    const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]];
    pen.beginPath();
    pen.moveTo(x + radius, y);
    corners.forEach((corner, index) => pen.arcTo(...corner, ...corners[(index + 1) % 4], radius));
    pen.fillStyle = fill;
    pen.fill();
  }

  art(address, x, y, size) {
    this.pen.drawImage(this.images.get(address), x, y, size, size);
  }

  face(face, x, y, size) {
    this.box(x, y, size, size, size / 2, face.colour);
    this.pen.save();
    this.pen.clip();
    this.art(face.address, x, y, size);
    this.pen.restore();
  }

  /** Breaks a text between words. A word that is too long on its own is squeezed when it is written. */
  lines(text, { weight, size, width }) {
    this.pen.font = font(weight, size);
    const lines = [];
    for (const word of text.split(" ")) {
      const longer = `${lines[lines.length - 1]} ${word}`;
      if (lines.length && this.pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  /** Returns the height below the last line. */
  write(lines, x, y, { weight, size, width, fill, align = "left" }) {
    Object.assign(this.pen, { font: font(weight, size), fillStyle: fill, textAlign: align });
    lines.forEach((line, index) => this.pen.fillText(line, x, y + (index + 0.5) * size * 1.25, width));
    return y + lines.length * size * 1.25;
  }

  centred(text, y, type) {
    const across = { ...type, width: INNER, align: "center" };
    return this.write(this.lines(text, across), WIDTH / 2, y, across);
  }
}

function drawVerdict(sheet, story, y) {
  if (story.winner) {
    sheet.box(WIDTH / 2 - 120, y + 70, 240, 240, 120, colour("amber"));
    sheet.face(story.winner, WIDTH / 2 - 110, y + 80, 220);
    sheet.art(story.crown, WIDTH / 2 - 80, y - 45, 160);
    y += 335;
  }
  y = sheet.centred(story.outcome, y, { weight: 900, size: 68, fill: colour("amber") });
  if (story.note) y = sheet.centred(story.note, y + 10, { weight: 500, size: 34, fill: colour("muted") });
  return y + 40;
}

function drawLane(sheet, story, { face, name, wins, laps }, y) {
  const [left, across, height] = [MARGIN + 132, INNER - 232, 54];
  const gap = story.isLong ? 4 : 10;
  const width = (across + gap) / laps.length - gap;
  const radius = Math.min(12, width / 3);
  const top = y + 56;
  sheet.face(face, MARGIN, y, 110);
  sheet.write([name], left, y, { weight: 900, size: 40, width: across, fill: colour("text") });
  sheet.write([wins], WIDTH - MARGIN, top - 12, { weight: 900, size: 64, width: 84, fill: colour("text"), align: "right" });
  laps.forEach(({ filled, won }, index) => {
    const x = left + index * (width + gap);
    const { pen } = sheet;
    sheet.box(x, top, width, height, radius, colour(won ? "amber" : "deep"));
    if (won) {
      const size = Math.min(width, height) * 0.8;
      return sheet.art(story.star, x + (width - size) / 2, top + (height - size) / 2, size);
    }
    pen.save();
    pen.clip();
    Object.assign(pen, { fillStyle: face.colour, globalAlpha: story.isLong ? 0.5 : 1 });
    if (story.isLong) pen.fillRect(x, top + height * (1 - filled), width, height);
    else pen.fillRect(x, top, width * filled, height);
    pen.restore();
  });
  return y + 138;
}

function drawMoment(sheet, { face, tone, title, text }, y) {
  const type = { weight: 500, size: 36, width: INNER - 164, fill: colour("ink") };
  const lines = sheet.lines(text, type);
  const height = 88 + lines.length * 45;
  sheet.box(MARGIN, y, INNER, height, 28, colour("paper"));
  sheet.face(face, MARGIN + 24, y + height / 2 - 44, 88);
  sheet.write(lines, MARGIN + 136, sheet.write([title], MARGIN + 136, y + 20, { ...type, weight: 900, fill: tone }), type);
  return y + height + 20;
}

function onBackground(drawn, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const glow = pen.createRadialGradient(WIDTH / 2, 200, 0, WIDTH / 2, 200, WIDTH);
  glow.addColorStop(0, colour("glow"));
  glow.addColorStop(1, colour("bg"));
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, height);
  pen.drawImage(drawn, 0, 0);
  return canvas;
}

/** The picture of the result that holds this "Share" button. */
export async function pictureOf(button) {
  const story = read(button);
  const addresses = [story.crown, story.star, ...story.lanes.map((lane) => lane.face.address)];
  const [images] = await Promise.all([Promise.all(addresses.map(load)), ...[500, 900].map((weight) => document.fonts.load(font(weight, 40), JSON.stringify(story)))]);
  const sheet = new Sheet(new Map(addresses.map((address, index) => [address, images[index]])));
  let y = drawVerdict(sheet, story, MARGIN);
  for (const lane of story.lanes) y = drawLane(sheet, story, lane, y);
  y += 16;
  for (const moment of story.moments) y = drawMoment(sheet, moment, y);
  y = sheet.centred(`Trashed · ${story.day}`, y + 16, { weight: 900, size: 32, fill: colour("muted") });
  const picture = onBackground(sheet.canvas, Math.ceil(y + MARGIN * 0.75));
  return new Promise((resolve, reject) => picture.toBlob((blob) => (blob ? resolve : reject)(blob), "image/png"));
}
