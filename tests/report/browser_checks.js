// browser_test.sh appends this to a page. It leaves its result in the body's `data-result`.
"use strict";
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent).join("; ");
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const expect = (selector, pattern) => {
    if (!pattern.test(texts(selector))) throw new Error(`${selector} is '${texts(selector)}', not ${pattern}`);
  };
  const expectStepAfter = (key, number) => {
    press(key);
    expect("#position", new RegExp(`^Step ${number} of`));
    expect("tr[aria-current] .number", new RegExp(`^${number}$`));
  };

  const checks = {
    deadlock() {
      expect("#verdict", /^deadlock$/);
      expect("th", /^Step; main; T1; Source$/);
      expect("#locks li", /^$/);
      expectStepAfter("ArrowUp", 1);
      expectStepAfter("ArrowDown", 2);
      expect("tr[aria-current] .lane", /^lock accounts\[0\].mutex$/);
      expect("tr[aria-current] .code", /^const std::lock_guard first\(from.mutex\);/);
      expect("#source [aria-current]", /first\(from.mutex\)/);
      expect("#locks li", /^main holds accounts\[0\].mutex$/);
      expect("#waits li", /^$/);
      all("#stack button")[1].click();
      expect("#source [aria-current]", /Transfer\(accounts\[0\], accounts\[1\]\)/);
      expectStepAfter("n", 3);
      expectStepAfter("j", 4);
      expect("tr[aria-current] .lane", /^; lock accounts\[1\].mutex$/);
      expectStepAfter("p", 3);
      expectStepAfter("k", 2);
      expectStepAfter("Home", 1);
      all("#next")[0].click();
      expect("#position", /^Step 2 of/);
      all("tbody tr")[3].click();
      expect("#position", /^Step 4 of/);
      expectStepAfter("End", all("tbody tr").length);
      expect("#locks li", /^main holds accounts\[0\].mutex; T1 holds accounts\[1\].mutex$/);
      expect("#waits li", /^main waits to lock .*held by T1; T1 waits to lock .*held by main$/);
      expect("#replay", /--schedule v2:deadlock:/);
    },
    livelock() {
      expect("#position", /^Step 1 of \d+$/);
      press("End");
      expect("#position", /repeats for ever/);
    },
    many_threads() {
      expect("th", /T8; Source$/);
      press("End");
      const row = all("tr[aria-current]")[0].getBoundingClientRect();
      if (row.top < 0 || row.bottom > innerHeight) throw new Error("the last step is out of sight");
      const lanes = all("#lanes")[0];
      if (lanes.scrollWidth > lanes.clientWidth) throw new Error("some lanes are out of sight");
    },
    markup() {
      for (const selector of ["#reason", ".lane", ".code", "#source"]) {
        expect(selector, /<\/script><img src=x> &amp; \]\]> \\?"é/);
      }
      if (all("img").length > 0) throw new Error("the program's text became an element");
    },
    verified() {
      expect("#verdict", /^verified$/);
      expect("main[hidden] th, main:not([hidden])", /^$/);
    },
  };

  try {
    checks[location.pathname.match(/(\w+)\.html$/)[1]]();
    if (all("[src], [href]").length > 0) throw new Error("the page refers to another file");
    document.body.dataset.result = "passed";
  } catch (error) {
    document.body.dataset.result = error.message;
  }
}
