// Drives a phone-sized Chromium for phone.go: a JSON array on each line of stdin
// names a step, and each gets a line of JSON in reply.

import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @typedef {Parameters<import("playwright-core").Page["getByRole"]>[0]} Role */

const browser = await chromium.launch({
  executablePath: process.argv[2],
  args: [
    "--disable-gpu", "--no-first-run", "--password-store=basic", "--no-proxy-server",
    "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
const context = await browser.newContext({ viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
context.setDefaultTimeout(40_000);
const page = await context.newPage();

/** @type {string[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(String(error.stack)));
page.on("console", (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()));
page.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|data:)/.test(request.url()) || faults.push(`a request for ${request.url()}`));
page.on("dialog", (dialog) => dialog.accept());

/** @type {(role: string, name: string) => import("playwright-core").Locator} */
const control = (role, name) => page.getByRole(/** @type {Role} */ (role), { name, exact: true });

/** @param {string} text */
const showing = (text) => page.getByText(text).filter({ visible: true }).first();

/** @type {Record<string, (...args: string[]) => Promise<unknown>>} */
const steps = {
  open: (address) => page.goto(address),
  reload: () => page.reload(),
  address: async () => page.url(),
  /** What a screen reader is given. */
  read: () => page.locator("body").ariaSnapshot(),
  evaluate: async (script) => String(await page.evaluate(script)),
  tap: (role, name) => control(role, name).tap(),
  write: (text) => page.getByRole("textbox").fill(text),
  lose: (text) => showing(text).waitFor({ state: "hidden" }),

  async see(...texts) {
    for (const text of texts) await showing(text).waitFor();
  },

  /** Taps a button, and returns the message that it sends. The server never gets that, but the page thinks so. */
  async intercept(name) {
    /** @type {(text: string | null) => void} */
    let caught = () => {};
    const message = new Promise((resolve) => (caught = resolve));
    await page.route(/firebase=no/, async (route) => {
      await route.fulfill({ json: { time: 1 }, headers: { "Access-Control-Allow-Origin": "*" } });
      caught(route.request().postData());
    }, { times: 1 });
    await control("button", name).tap();
    return message;
  },

  /** Answers the page's messages with that status, in the server's place, or with none lets them pass again. */
  async refuse(status) {
    await page.unrouteAll();
    if (status) await page.route(/firebase=no/, (route) => route.fulfill({ status: Number(status), headers: { "Access-Control-Allow-Origin": "*" } }));
  },

  async shoot(path) {
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${path}-${colorScheme}.png`, fullPage: true });
    }
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [step, ...args] = JSON.parse(line);
  let result;
  try {
    result = await steps[step](...args);
  } catch (error) {
    faults.push(`${error}\nThe page:\n${await steps.read()}`);
  }
  console.log(JSON.stringify({ result: typeof result === "string" ? result : "", error: faults.splice(0).join("\n") }));
}
await browser.close();
