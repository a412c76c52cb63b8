import assert from "node:assert/strict";
import { test } from "node:test";
import { TapRule } from "../../static/scripts/ui/taps.js";

const EDGE = { x: 98, y: 25 };

function afterATap() {
  const rule = new TapRule();
  rule.took({ ...EDGE, box: { left: 0, top: 0, right: 100, bottom: 50 } }, 1000);
  return rule;
}

test("the spot is dead for half a second", () => {
  const verdicts = [1060, 1499, 1500].map((time) => afterATap().judge(EDGE, time));
  assert.deepEqual(verdicts, ["bounce", "bounce", "counts"]);
});

test("the spot is the whole control, and a wobble beyond its edge", () => {
  const verdicts = [5, 108, 125].map((x) => afterATap().judge({ x, y: 25 }, 1100));
  assert.deepEqual(verdicts, ["bounce", "bounce", "counts"]);
});

test("another key in between makes it no bounce", () => {
  const rule = afterATap();
  rule.forget();
  assert.equal(rule.judge(EDGE, 1100), "counts");
});

test("the spot stays dead until a slow answer has been seen", () => {
  const rule = afterATap();
  rule.waiting = true;
  assert.equal(rule.judge(EDGE, 3000), "impatient");
  assert.equal(rule.judge({ x: 200, y: 25 }, 3000), "counts");
  rule.answered(4000);
  assert.deepEqual([rule.judge(EDGE, 4200), rule.judge(EDGE, 4300)], ["bounce", "counts"]);
});

test("a quick answer does not shorten the half second", () => {
  const rule = afterATap();
  rule.answered(1020);
  assert.equal(rule.judge(EDGE, 1400), "bounce");
});

test("a press from before another phone's entry, or just after, was on its way", () => {
  const rule = new TapRule();
  assert.equal(rule.wasOnItsWay(0), false);
  rule.overtaken(1000);
  assert.deepEqual(
    [900, 1300, 1500].map((time) => rule.wasOnItsWay(time)),
    [true, true, false],
  );
});
