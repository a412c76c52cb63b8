// The share page. Plain http has no clipboard or share sheet, so it makes do with what is left.

import { find, findAll, say, the } from "./ui/page.js";

const [WIDTH, MARGIN, BANNER, LINE, NOTE] = [1080, 60, 250, 92, 56];
const token = (/** @type {string} */ name) =>
  getComputedStyle(document.body).getPropertyValue(name);
const [PAPER, INK, FELT] = ["--white", "--black", "--felt"].map(token);

/** The same words as the card, in the light theme whatever this phone uses. @param {HTMLElement} card */
function paint(card) {
  const [lines, notes] = [findAll("[data-place]", card), findAll("[data-note]", card)];
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = BANNER + LINE * lines.length + NOTE * notes.length + 2 * MARGIN;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.textBaseline = "middle";

  /** @type {(text: string | undefined, at: number[], font: string, colour: string, align: CanvasTextAlign, room?: number) => void} */
  function write(text, [x, y], font, colour, align, room = WIDTH - 2 * MARGIN) {
    Object.assign(pen, {
      font: `${font} Figtree, system-ui, sans-serif`,
      fillStyle: colour,
      textAlign: align,
    });
    pen.fillText(text ?? "", x, y, room);
  }

  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, WIDTH, canvas.height);
  pen.fillStyle = FELT;
  pen.fillRect(0, 0, WIDTH, BANNER);
  write(find("h2", card)?.textContent, [WIDTH / 2, 100], "800 80px", PAPER, "center");
  write(find("p", card)?.textContent, [WIDTH / 2, 185], "36px", PAPER, "center");

  let y = BANNER + MARGIN + LINE / 4;
  for (const line of lines) {
    const person = find("[data-initials]", line) ?? line;
    const { backgroundColor, color } = getComputedStyle(person, "::before");
    pen.fillStyle = backgroundColor;
    pen.beginPath();
    pen.arc(180, y, 36, 0, 2 * Math.PI);
    pen.fill();
    write(person.dataset.initials, [180, y], "700 32px", color, "center");
    write(line.dataset.place, [110, y], "42px", INK, "right");
    write(person.textContent, [240, y], "700 48px", INK, "left", 460);
    write(find("strong", line)?.textContent, [WIDTH - MARGIN, y], "700 48px", INK, "right", 300);
    y += LINE;
  }
  for (const note of notes) {
    write(note.textContent, [WIDTH / 2, y], "34px", INK, "center");
    y += NOTE;
  }
  return canvas.toDataURL("image/png");
}

const [card, text] = [the("#card"), /** @type {HTMLTextAreaElement} */ (the("#text"))];
await document.fonts.load("800 1rem Figtree", card.textContent);
const picture = Object.assign(new Image(), {
  src: paint(card),
  alt: text.value,
  className: "painted",
});
card.replaceWith(picture);
the("#save").setAttribute("href", picture.src);

the("#copy").addEventListener("click", () => {
  text.select();
  const isCopied = document.execCommand("copy"); // the only way that works over plain http
  the("#copy").textContent = isCopied ? say("Copied") : say("Selected: now copy it");
});
