// Motion that says what changed. The page already shows the truth, so none of it holds up a tap.

import { figure, find, findAll, on } from "./page.js";

const COUNT_MS = 500;
const SLIDE_MS = 260;

const scores = () => new Map(findAll("[data-score]").map((each) => [each, each.dataset.score]));
const turn = () => find("#scores > [aria-current]");

/** @type {(score: HTMLElement, from: number, to: number) => void} */
function countUp(score, from, to) {
  const began = performance.now();
  (function next() {
    const share = (performance.now() - began) / COUNT_MS;
    if (share >= 1 || Number(score.dataset.score) !== to) return delete score.dataset.countingAt;
    score.dataset.countingAt = figure(Math.round(from + (to - from) * share));
    return requestAnimationFrame(next);
  })();
}

/** @type {(from: HTMLElement, to: HTMLElement) => void} */
function slide(from, to) {
  const [x, y] = [from.offsetLeft - to.offsetLeft, from.offsetTop - to.offsetTop];
  const timing = { duration: SLIDE_MS, easing: "ease-out", pseudoElement: "::before" };
  to.animate({ translate: [`${x}px ${y}px`, "0 0"] }, timing);
}

export function startMoments() {
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  let before = { scores: scores(), turn: turn() };
  on("painted", () => {
    const [was, now] = [before, { scores: scores(), turn: turn() }];
    before = now;
    if (stillness.matches) return;
    requestAnimationFrame(() => {
      for (const [score, value] of now.scores) {
        const earlier = was.scores.get(score);
        if (earlier && earlier !== value) countUp(score, Number(earlier), Number(value));
      }
      if (was.turn?.isConnected && now.turn && was.turn !== now.turn) slide(was.turn, now.turn);
    });
  });
}
