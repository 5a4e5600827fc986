// Times the page, for the benchmarks. It takes their recorded game and a folder, and prints each figure on a line.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";

import { inspect, launch } from "./support.js";

const [game, folder] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1500, height: 900 } });
const report = (name, values) => {
  const sorted = values.toSorted((a, b) => a - b);
  console.log(`${name} median ${sorted[sorted.length >> 1]}\n${name} worst ${sorted.at(-1)}`);
};
const recording = (name) => {
  rmSync(`${folder}/${name}`, { force: true });
  return [`${folder}/${name}`, { env: { ...process.env, FSM_RECORD: `${folder}/${name}` } }];
};

/** Notes the time of the frame that first shows each text of an element. */
const watch = (selector) => page.evaluate((selector) => {
  window.seen = new Map();
  const element = document.querySelector(selector);
  new MutationObserver(() => {
    const text = element.textContent;
    requestAnimationFrame(() => setTimeout(() => window.seen.has(text) || window.seen.set(text, Date.now())));
  }).observe(element, { subtree: true, childList: true, characterData: true });
}, selector);

async function open(file) {
  const start = performance.now();
  const { tool, address } = await inspect([file]);
  await page.goto(address);
  await page.locator("#canvas .active").first().waitFor();
  return [tool, performance.now() - start];
}

/** From a move of the slider to the frame that shows that moment. */
const scrub = () => page.evaluate(async () => {
  const [slider, clock, times] = [document.querySelector("#overview"), document.querySelector("#clock"), []];
  for (let nth = 1; nth <= 100; nth++) {
    const [start, last] = [performance.now(), clock.textContent];
    slider.value = (nth * 0.618) % 1;
    slider.dispatchEvent(new Event("input"));
    while (clock.textContent === last) await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times;
});

const [million, toMillion] = recording("million.fsm");
execFileSync(game, ["million"], toMillion);
const opens = [];
for (let round = 0; round < 5; round++) {
  const [tool, time] = await open(million);
  opens.push(time);
  if (round === 4) {
    report("inspect-scrub", await scrub());
    await page.locator(".chips button").first().click();
    await page.fill("#filter", "nothing has this");
    report("inspect-search", await scrub());
  }
  tool.kill();
}
report("inspect-open", opens);

// The game prints the time of each of its rounds, and puts the round's number into the data of the first machine.
const [live, toLive] = recording("live.fsm");
const running = spawn(game, ["live"], toLive);
const [lines, rounds] = [createInterface(running.stdout), []];
lines.on("line", (line) => rounds.push(Number(line)));
await once(lines, "line");
const [tool] = await open(live);
await watch("#details");
const first = rounds.length + 1;
await once(running, "exit");
await page.waitForTimeout(1000);
const seen = await page.evaluate(() => [...window.seen].map(([text, time]) => [Number(/round\s*(\d+)/.exec(text)[1]), time]));
report("inspect-lag", rounds.map((time, round) => (seen.find(([shown]) => shown > round)?.[1] ?? Infinity) - time).slice(first));
tool.kill();
await browser.close();
