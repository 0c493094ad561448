// Every view must be within reach: on a small phone, upright and on its side, and for assistive technology.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { host, launch, onPage, press, spot } from "./harness.js";

const AXE = readFileSync(new URL("../node_modules/axe-core/axe.min.js", import.meta.url), "utf8");
const SCREENS = [
  [{ width: 320, height: 640 }, "dark"],
  [{ width: 640, height: 320 }, "light"],
];
/** The least height of a button for a finger, in pixels. */
const FINGER = 34;

const dialog = (name) => async (page) => {
  await press(page, name);
  await page.locator("dialog").waitFor();
};

const VIEWS = {
  play: (page) => spot(page, "1:1").waitFor(),
  "play?new": dialog("New game"),
  "analyse?game=tic-tac-toe&moves=1+2+3&ply=1&try=5": async (page) => {
    await press(page, "Find mistakes");
    await page.locator(".graph circle").first().waitFor();
    await page.locator(".line").first().waitFor();
  },
  "analyse?game=cross-mancala": async (page) => {
    await press(page, "Stop the engine");
    await spot(page, "1").click();
    await page.locator(".offers button").first().waitFor();
  },
  "analyse?game=gomoku:size=9": dialog("Import"),
  "setup?game=knockabout": (page) => page.locator(".palette").waitFor(),
  "puzzles?game=tic-tac-toe": (page) => page.getByText("Your move").waitFor(),
  "explore?game=kalah": (page) => page.locator(".tree .node").first().waitFor(),
  code: (page) => page.locator("main :is(.cm-editor, h1)").first().waitFor(),
  ladder: (page) => page.getByText("No ladder is open").waitFor(),
};

/** Runs in the page. */
async function faults(finger) {
  const { violations } = await globalThis.axe.run();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const small = [...document.querySelectorAll("button, .button")].filter(
    (button) => button.checkVisibility() && button.getBoundingClientRect().height < finger,
  );
  const { scrollWidth, clientWidth } = document.documentElement;
  return [
    ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...small.map((button) => `too small: ${button.outerHTML}`),
    ...(scrollWidth > clientWidth ? ["it scrolls sideways"] : []),
  ];
}

let site;
before(async () => (site = await host()));
after(() => site.stop());

for (const name of ["chromium", "firefox"]) {
  test(`in ${name}, no view has a serious finding of axe-core, a small button or a sideways scroll`, async () => {
    const browser = await launch(name);
    const tour = async (page) => {
      await page.evaluate(AXE);
      for (const [hash, ready] of Object.entries(VIEWS)) {
        await page.evaluate((hash) => ((location.hash = hash), document.querySelector("main").replaceChildren()), hash);
        await ready(page);
        for (const [size, colorScheme] of SCREENS) {
          await page.setViewportSize(size);
          // Firefox cannot be told to emulate the preference.
          if (name === "chromium") await page.emulateMedia({ colorScheme });
          assert.deepEqual(await page.evaluate(faults, FINGER), [], `${hash} at ${size.width} px`);
        }
      }
    };
    await onPage(browser, `${site.url}#ladder`, tour, { animated: true }).finally(() => browser.close());
  });
}
