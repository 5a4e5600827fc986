// Drives the page in Chromium, through one run of the game in `tests/game`. Each test goes on from the last.
// The screenshots stay in `target/page`.

import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { inspect, launch } from "./support.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const [work, target] = [path("../../target/page"), path("../../target/tmp/game")];
const [troubles, requests] = [[], []];
let browser, page, tool, address;

const order = (...orders) => tool.stdin.write(orders.map((it) => `${it}\n`).join(""));
const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const shoot = (name) => page.screenshot({ path: `${work}/${name}.png` });
const names = (selector) => page.locator(`#canvas ${selector} .name`).allTextContents();
const transform = () => page.locator("#canvas").evaluate((it) => it.style.transform);

const activeAre = (...states) => sees(".chips:not(.paused)", new RegExp(`^${states.join("")}$`));

before(async () => {
  mkdirSync(work, { recursive: true });
  browser = await launch();
  page = await browser.newPage({ viewport: { width: 1400, height: 850 }, colorScheme: "light" });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  // Cargo waits for this file, so that the page can be seen while it builds.
  writeFileSync(`${work}/hold`, "");
  writeFileSync(`${work}/cargo`, `#!/bin/sh\nwhile [ "$1" = build ] && [ -e '${work}/hold' ]; do sleep 0.05; done\nexec cargo "$@"\n`, { mode: 0o755 });
  const env = { ...process.env, CARGO: `${work}/cargo`, CARGO_TARGET_DIR: target };
  ({ tool, address } = await inspect(["--", "-q"], { cwd: path("../tests/game"), env }));
  await page.goto(address);
});

after(async () => {
  rmSync(`${work}/hold`, { force: true });
  tool.stdin.end();
  tool.kill();
  await browser.close();
});

test("it waits for the game, and then for a machine", async () => {
  await sees("#empty", "Cargo is building it");
  await sees("#phase", "Waiting for the game");
  await shoot("waiting");
  rmSync(`${work}/hold`);
  await page.locator("#empty", { hasText: "No machine has run yet" }).waitFor({ timeout: 900_000 });
});

test("it follows the game, with its data, timers and kept inputs", async () => {
  order("name <b>Grub</b>", "frames 100", "hit 2", "spot", "frames 10", "spot");
  await activeAre("Slam::WindUp", "Calm");
  await sees("#details", /Spot by Slam\s*150ms left/);
  await sees("#details", /health\s*7.*secret\s*not Debug.*lock 300ms\s*200ms left/);
  await sees("#mode", "Live");
  assert.deepEqual(await names(".state.active"), ["WindUp", "Calm"]);
  assert.deepEqual(await page.locator("#canvas .phrase.fired text").allTextContents(), ["on Spot", "best", "2"]);
  await sees("#just-fired", "on Spot => best src/charts.rs:26");
  await shoot("live");
});

test("users' text stays text", async () => {
  await sees("#instances", "<b>Grub</b>");
  await sees("#details", "<img src=x> &");
  await sees("#rows", "</text><script>");
  assert.equal(await page.locator("body script, #details img, #instances b b").count(), 0);
});

test("a rule and a state say why", async () => {
  order("flee");
  await page.click("#fit");
  await page.locator("#canvas text", { hasText: "on Flee" }).click();
  await sees("#why", /src\/charts\.rs:22.*It has not fired.*Held back once: the lock of Slam::WindUp holds\. At 1\.100s/);
  await page.locator("#canvas .name", { hasText: "Sweep" }).click();
  await sees("#why", /Sweep has not been entered.*Held back 100 times: the guard world\.is_angry/);
  await shoot("why");
  await page.keyboard.press("Escape");
  await page.locator("#why").waitFor({ state: "hidden" });
});

test("paused, it stays while the game goes on, and steps by keys", async () => {
  await page.keyboard.press("Space");
  await sees("#mode", "Paused");
  order("frames 25", "stun", "frames 50", "hit 0");
  await sees("#clock", "1.100s / 1.850s");
  await activeAre("Slam::WindUp", "Calm");
  await page.keyboard.press("Shift+ArrowRight");
  await activeAre("Stunned", "Calm");
  assert.deepEqual(await names(".state.paused"), ["WindUp"]);
  await page.keyboard.press("ArrowLeft");
  await sees(".row.now", "forgets it unused");
  await page.keyboard.press("Home");
  await activeAre("Idle", "Calm");
  await page.keyboard.press("End");
  await activeAre("Stunned", "Calm");
  await sees("#mode", "Live");
});

test("the mouse scrubs", async () => {
  await page.click("#whole");
  const { x, y, width } = await page.locator("#lanes").boundingBox();
  await page.mouse.move(x + width - 20, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 130, y + 50, { steps: 5 });
  await activeAre("Idle", "Calm");
  await page.mouse.move(x + 112 + (width - 126) * (1.2 / 1.85), y + 50, { steps: 5 });
  await page.mouse.up();
  await activeAre("Slam::WindUp", "Calm");
  await sees("#details", /after 400ms\s*(19|20)\dms left/);
});

test("the log filters, and leads to a moment", async () => {
  await page.fill("#filter", "input hit");
  await page.locator(".row").nth(2).waitFor({ state: "detached" });
  assert.deepEqual(await page.locator(".row time").allTextContents(), ["1.000s", "1.850s"]);
  await page.locator(".row time").first().click();
  await activeAre("Idle", "Calm");
  await page.fill("#filter", "no such thing");
  await sees("#rows", "Nothing matches");
  await page.fill("#filter", "");
  await page.keyboard.press("Escape");
});

test("the chart folds, pans and zooms", async () => {
  await page.click("#fit");
  await page.click("#canvas [data-fold='3']");
  await sees("#canvas .state", "… 2 states");
  assert.equal((await names(".state")).filter((name) => name === "WindUp").length, 1);
  await page.click("#unfold-all");
  await page.locator("#canvas .state", { hasText: "… 2 states" }).waitFor({ state: "detached" });
  const seen = [await transform()];
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(380, 330, { steps: 3 });
  await page.mouse.up();
  seen.push(await transform());
  await page.keyboard.press("+");
  assert.equal(new Set([...seen, await transform()]).size, 3);
});

test("it is light or dark", async () => {
  const paper = () => page.locator("#canvas .paper").evaluate((it) => getComputedStyle(it).fill);
  assert.equal(await paper(), "rgb(255, 255, 255)");
  await page.keyboard.press("t");
  assert.equal(await paper(), "rgb(15, 20, 32)");
  await page.keyboard.press("f");
  await shoot("dark");
});

test("another instance can be picked, and the game's end is told", async () => {
  await page.keyboard.press("End");
  order("stop", "hit 5", "quit");
  await sees("#phase", "The game has ended");
  await sees("#instances", /stopped.*#2\s*Idle, Cross/);
  await page.keyboard.press("ArrowDown");
  await activeAre("Idle", "Cross");
  await sees("#clock", "step 1");
});

test("it has loaded nothing from elsewhere, and met no error", () => {
  assert.deepEqual(requests.filter((url) => !url.startsWith(address)), []);
  assert.deepEqual(troubles, []);
});

test("a recording opens by itself, and the page tells when the tool is gone", async () => {
  tool.kill();
  ({ tool, address } = await inspect([`${target}/fsm/last.fsm`]));
  await page.goto(address);
  await sees("#phase", "Recording");
  await sees("#rows", "stop");
  tool.kill();
  await sees("#phase", "The inspector has stopped");
});
