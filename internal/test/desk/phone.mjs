// Drives a phone-sized Chromium for phone_chromium.go: a JSON array on each line of stdin
// names a step, and each gets a line of JSON in reply.

import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: process.argv[2],
  args: [
    "--disable-gpu", "--no-first-run", "--password-store=basic", "--no-proxy-server",
    "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
const context = await browser.newContext({ viewport: { width: 360, height: 740 }, deviceScaleFactor: Number(process.argv[3]), isMobile: true, hasTouch: true });
context.setDefaultTimeout(40_000);

/** @type {string[]} */
const faults = [];
context.on("weberror", (error) => faults.push(String(error.error().stack)));
context.on("console", (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()));
context.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|data:)/.test(request.url()) || faults.push(`a request for ${request.url()}`));

const tabs = [await context.newPage()];
let [page] = tabs;

/** @type {Record<string, (...args: string[]) => Promise<unknown>>} */
const steps = {
  open: (address) => page.goto(address),
  reload: () => page.reload(),
  /** What a screen reader is given. */
  read: () => page.locator("body").ariaSnapshot(),
  evaluate: async (script) => String(await page.evaluate(script)),
  touch: (x, y) => page.touchscreen.tap(Number(x), Number(y)),

  async tab(number) {
    page = tabs[Number(number)] ??= await context.newPage();
    await page.bringToFront();
  },

  async shoot(path) {
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${path}-${colorScheme}.png` });
    }
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [step, ...args] = JSON.parse(line);
  const result = await steps[step](...args).catch((error) => void faults.push(String(error)));
  console.log(JSON.stringify({ result: typeof result === "string" ? result : "", error: faults.splice(0).join("\n") }));
}
await browser.close();
