"""A page's board, pressed as a person presses it: at a place on the screen, or by keys."""

from browser import Browser
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from support import SolveTest

# Waits until the page is idle, and then gives the middle of all that can be pressed.
LOOK = """
const done = arguments[0];
const look = () => {
  const match = document.querySelector("#play [data-activity=ready]");
  if (!match) return setTimeout(look, 2);
  match.scrollIntoView();
  const each = (selector, attribute) => Object.fromEntries(
    [...match.querySelectorAll(selector)].map((node) => {
      const { left, top, width, height } = node.getBoundingClientRect();
      return [node.getAttribute(attribute), [left + width / 2, top + height / 2, height]];
    }));
  done({
    open: each("[data-cell][aria-pressed=false]", "data-cell"),
    chosen: each("[data-cell][aria-pressed=true]", "data-cell"),
    offers: each(".offers [data-move]", "data-move"),
    wins: [...Object.values(each(".value.win, .value.best", "data-value-of")),
      ...Object.values(each(".offers [data-move]:has(.win, .best)", "data-move"))],
    marks: each(".value", "data-value-of"),
    played: [...match.querySelectorAll("#played button")].map((chip) => chip.lastChild.data),
    status: match.querySelector(".status").innerText,
  });
};
look();
"""


class BoardPageTest(SolveTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.quit)
        # Reading the logs empties them of what the browser did as it started.
        cls.browser.get_log("browser")
        cls.browser.requests()

    def visit(self, url, width):
        self.browser.resize(width)
        self.browser.get(url)
        self.browser.execute_script("pace.reply = 0")

    def look(self):
        return self.browser.execute_async_script(LOOK)

    def click(self, place):
        for kind in ("mousePressed", "mouseReleased"):
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {
                "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1})

    def tap(self, place):
        # The browser makes a click of it a little later.
        self.browser.execute_script(
            "window.tapped = new Promise((done) => addEventListener('click', done, {once: true}))")
        for kind, points in (("touchStart", [{"x": place[0], "y": place[1]}]), ("touchEnd", [])):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent",
                                         {"type": kind, "touchPoints": points})
        self.browser.execute_async_script("tapped.then(() => arguments[0]())")

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def key_in(self, attribute, value):
        """Tabs to an element, and presses it."""
        for _ in range(100):
            if self.browser.switch_to.active_element.get_dom_attribute(attribute) == value:
                return self.keys(Keys.ENTER)
            self.keys(Keys.TAB)
        self.fail(f"the keyboard cannot reach {value}")

    def play(self, move, press, page=None):
        """Presses the cells that the move names, and then its button if it needs one."""
        page = page or self.look()
        ply, rest = len(page["played"]), move
        for _ in range(10):
            if move in page["offers"]:
                press(page["offers"][move])
            else:
                cell = min((cell for cell in page["open"] if cell in rest),
                           key=lambda one: (rest.index(one), -len(one)))
                press(page["open"][cell])
            page = self.look()
            if len(page["played"]) > ply:
                self.assertEqual(page["played"][ply], move)
                return page
        self.fail(f"{move} cannot be played")

    def finish_by_w_marks(self, pick, press=None):
        page = self.look()
        while "Game over" not in page["status"]:
            (press or self.click)(pick(page["wins"]))
            page = self.look()
        return page["status"]
