import assert from "node:assert/strict";
import { test } from "node:test";
import { totalOf, withDigit, workedOut } from "../../static/scripts/ui/keys.js";

const typed = (/** @type {string} */ keys, text = "") => keys.split(" ").reduce(withDigit, text);

test("digits, quick steps and Erase build one number", () => {
  assert.equal(typed("0 3 00 +50"), "350");
  assert.equal(typed("+500 +500 back"), "100");
  assert.equal(typed("+50", "1,250"), "1300");
  assert.equal(typed("+50", "250.0"), "300");
});

test("± turns a number round, before its digits or after them", () => {
  assert.equal(typed("± 2 6"), "−26");
  assert.equal(typed("2 6 ± ±"), "26");
  assert.equal(typed("± 2 back back"), "");
});

test("the keys build sums and decimals, and ± turns the last term round", () => {
  assert.equal(typed("+ 1 2 + + 3 0 + 7"), "12+30+7");
  assert.equal(typed("4 0 + 3 ±"), "40−3");
  assert.equal(typed("4 0 + ± 3 ±"), "40+3");
  assert.equal(typed(". 0 5 . + 7 . 5"), "0.05+7.5");
  assert.equal(typed("3 00 + +50 +50"), "300+100");
});

test("a sum is shown with what it comes to, and anything else as it was typed", () => {
  assert.equal(workedOut("0.1+0.2−1"), "0.1+0.2−1 = −0.7");
  for (const text of ["−26", "12+", "1,250+3", "7½+1"]) assert.equal(workedOut(text), text);
});

test("a digit replaces tapped cards", () => {
  assert.equal(typed("1 2", "K Q"), "12");
});

test("dice are looked up together, in any order, and add nothing if they do not score", () => {
  const table = { worths: "1:100 5:50 15:150 111:1000", together: "", start: "200" };
  assert.equal(totalOf(["5", "1"], table), 350);
  assert.equal(totalOf(["1", "1", "1"], table), 1200);
  assert.equal(totalOf(["1", "2"], table), 200);
});

test("cards are looked up one by one", () => {
  assert.equal(totalOf(["K", "A", "K"], { worths: "A:1 K:10", start: "0" }), 21);
});
