// Usage: node draw-charts.cjs CHARTS CHROMIUM
//
// Draws each NAME.dot and NAME.mmd in the folder CHARTS as SVG and PNG. If there is a NAME.json,
// every picture must show each text that it lists.

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

const [folder, executablePath] = process.argv.slice(2);
const file = (name) => path.join(folder, name);

async function graphviz(browser) {
  const page = await browser.newPage();
  const draw = (chart) => {
    const dot = spawnSync("dot", ["-Tsvg", file(`${chart}.dot`)], { encoding: "utf8" });
    // A warning means that something was left out or misplaced.
    if (dot.status !== 0 || dot.stderr) throw dot.error ?? new Error(dot.stderr || "dot failed");
    return page.evaluate((svg) => {
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      if (parsed.querySelector("parsererror")) throw new Error("the SVG is not well-formed");
      document.body.replaceChildren(parsed.documentElement);
    }, dot.stdout);
  };
  return { name: "graphviz", page, draw };
}

async function mermaid(browser, name) {
  const page = await browser.newPage();
  await page.setContent("<!doctype html><body>");
  const home = require.resolve.paths(name).map((modules) => path.join(modules, name)).find(fs.existsSync);
  await page.addScriptTag({ path: path.join(home, "dist/mermaid.min.js") });
  const draw = (chart) =>
    page.evaluate(async (source) => {
      document.body.replaceChildren();
      document.body.innerHTML = (await window.mermaid.render("chart", source)).svg;
    }, fs.readFileSync(file(`${chart}.mmd`), "utf8"));
  return { name, page, draw };
}

// The tools wrap lines where they like, so white space does not count.
const squeeze = (text) => text.replace(/\s/g, "");

async function check(tool, chart) {
  await tool.draw(chart);
  const picture = tool.page.locator("body > svg");
  await picture.screenshot({ path: file(`${chart}.${tool.name}.png`) });
  const source = await picture.evaluate((svg) => new XMLSerializer().serializeToString(svg));
  fs.writeFileSync(file(`${chart}.${tool.name}.svg`), source);

  if (!fs.existsSync(file(`${chart}.json`))) return;
  const shown = squeeze((await picture.locator("text, foreignObject").allTextContents()).join(""));
  const expected = JSON.parse(fs.readFileSync(file(`${chart}.json`), "utf8"));
  const missing = expected.filter((text) => !shown.includes(squeeze(text)));
  if (missing.length > 0) throw new Error(`the picture does not show:\n  ${missing.join("\n  ")}`);
}

async function main() {
  const charts = fs.readdirSync(folder).filter((name) => name.endsWith(".dot")).map((name) => path.parse(name).name);
  if (charts.length === 0) throw new Error(`no charts in ${folder}`);

  // Chromium cannot start its sandbox as root.
  const browser = await chromium.launch({ executablePath, chromiumSandbox: process.getuid() !== 0 });
  try {
    const tools = [await graphviz(browser), await mermaid(browser, "mermaid"), await mermaid(browser, "mermaid-11")];
    for (const tool of tools) {
      for (const chart of charts) {
        try {
          await check(tool, chart);
          console.log(`ok      ${tool.name}: ${chart}`);
        } catch (error) {
          console.error(`FAILED  ${tool.name}: ${chart}: ${error.message}`);
          process.exitCode = 1;
        }
      }
    }
  } finally {
    await browser.close();
  }
}

main();
