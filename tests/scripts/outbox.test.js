import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Outbox } from "../../static/scripts/sync/outbox.js";

const entry = (body, more) => ({ body, step: "a", isEntry: true, follows: true, ...more });

function outboxWith(...posts) {
  const [sent, withdrawn, waiting] = [[], [], []];
  const outbox = new Outbox({
    deliver({ body, step }) {
      sent.push(`${body}@${step}`);
      return new Promise((resolve) => waiting.push(resolve));
    },
    onAnswer: (_post, _answer, rest) => withdrawn.push(...rest.map(({ body }) => body)),
    onChange() {},
  });
  for (const post of posts) outbox.add(post);
  async function answer(accepted, nextStep = null) {
    waiting.shift()({ accepted, nextStep });
    await setImmediate();
  }
  return { outbox, sent, withdrawn, answer };
}

test("entries go one at a time, each for the step that the server says the last led to", async () => {
  const { outbox, sent, answer } = outboxWith(entry("leg"), entry("eye"), entry("tail"));
  assert.deepEqual(sent, ["leg@a"]);
  for (const step of ["x", "q", "z"]) await answer(true, step);
  assert.deepEqual(sent, ["leg@a", "eye@x", "tail@q"]);
  assert.deepEqual(outbox.posts, []);
});

test("when the server names no next step, a follower keeps its own", async () => {
  const { sent, answer } = outboxWith(entry("leg"), entry("eye"));
  await answer(true);
  assert.deepEqual(sent, ["leg@a", "eye@a"]);
});

test("an entry that suits one step only is never moved to another", async () => {
  const { sent, answer } = outboxWith(entry("vote"), entry("undo", { follows: false }));
  await answer(true, "b");
  assert.deepEqual(sent, ["vote@a", "undo@a"]);
});

test("a refusal withdraws the entries that followed it, and nothing else", async () => {
  const rename = { body: "rename", step: null };
  const { sent, withdrawn, answer } = outboxWith(entry("bank"), entry("farkle"), rename);
  await answer(false);
  assert.deepEqual([withdrawn, sent], [["farkle"], ["bank@a", "rename@null"]]);
});

test("a refused form that is no entry withdraws nothing", async () => {
  const { sent, answer } = outboxWith({ body: "rename", step: null }, entry("bank"));
  await answer(false);
  assert.deepEqual(sent, ["rename@null", "bank@a"]);
});

test("an outbox that has emptied starts again", async () => {
  const { outbox, sent, answer } = outboxWith(entry("leg"));
  await answer(true, "b");
  outbox.add(entry("eye", { step: "b" }));
  assert.deepEqual(sent, ["leg@a", "eye@b"]);
});
