#!/usr/bin/env python3
"""Times `serve` in headless Chromium: the first board, and a press while the computer thinks."""

import os
import shutil
import statistics
import subprocess
import time

from common import ROOT, SOLVE
from selenium.webdriver import Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service

GAMES = ["coucou", "ludicitude --stuck step", "examples/games/hex.lua --size 11",
         "examples/games/quoridor.lua --size 9 --walls 10", "examples/games/ur.lua --pieces 7"]
PRESSES = 12

# Each script ends once the frame that shows its result has been drawn.
WAIT = """
const done = arguments[0];
const when = (holds) => new Promise(function poll(resolve) {
  if (holds()) requestAnimationFrame(() => setTimeout(resolve));
  else setTimeout(poll, 1, resolve);
});
const one = (selector) => document.querySelector(selector);
"""
FIRST_BOARD = WAIT + 'when(() => one(".playing .board")).then(done);'
# Each move sets the computer working on hints, which it has time to begin.
PRESS = WAIT + """
when(() => one("[data-activity=hinting]")).then(() => setTimeout(() => {
  const [board, started] = [one(".playing .board"), performance.now()];
  const targets = document.querySelectorAll("[data-cell][aria-pressed=false], .offers [data-move]");
  targets[targets.length >> 1].dispatchEvent(new MouseEvent("click"));
  when(() => one(".playing .board") !== board).then(() => done(performance.now() - started));
}, 150));
"""


def main() -> None:
    options = ChromeOptions()
    # Chromium will not start its sandbox as root.
    for flag in ["--headless", "--disable-gpu", *(["--no-sandbox"] * (os.geteuid() == 0))]:
        options.arguments.append(flag)
    with Chrome(service=Service(shutil.which("chromedriver") or ""), options=options) as browser:
        browser.get("about:blank")
        for game in GAMES:
            name, *rules = game.split()
            started = time.perf_counter()
            with subprocess.Popen([SOLVE, name, "serve", *rules, "--seat", "both", "--time", "60"],
                                  stdout=subprocess.PIPE, text=True, cwd=ROOT) as server:
                try:
                    assert server.stdout
                    browser.get(server.stdout.readline().strip())
                    browser.execute_async_script(FIRST_BOARD)
                    first = time.perf_counter() - started
                    browser.find_element("id", "hints").click()
                    presses = [browser.execute_async_script(PRESS) for _ in range(PRESSES)]
                    browser.get("about:blank")
                finally:
                    server.terminate()
            print(f"{game:<50} board {first:5.2f} s   press: median"
                  f" {statistics.median(presses):4.0f} ms, most {max(presses):4.0f} ms", flush=True)


if __name__ == "__main__":
    main()
