import assert from "node:assert/strict";
import { test } from "node:test";
import { totalOf, withDigit } from "../../static/scripts/ui/keys.js";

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
