"""The page of `replay --html`, in headless Chromium. `SCREENSHOTS` names a folder for pictures of it."""

import os
import shutil
import time

from playwright.sync_api import sync_playwright
from support import DATA, ExampleTest, needs_data
from test_viewer import GAMES

HOSTILE = "</script><img src=x onerror=alert(1)> &amp; 'a'"
GAME = f"""[White "{HOSTILE} \\"b\\""] [Black "Black"]
1. e4 Nf6 2. e5 d5 3. exd6 {{{HOSTILE}}} (3. exf6 exf6 (3... gxf6)) 3... Be6 4. dxc7 Nc6 5. cxd8=Q+ Rxd8
6. Nf3 g6 7. Be2 Bg7 8. O-O 1-0"""

LONG = """[White "Abdusattorov,Nodirbek"] [Black "Praggnanandhaa,R"] [WhiteElo "2777"] [BlackElo "2758"]
[Event "87th Tata Steel Masters"] [Site "Wijk aan Zee NED"] [Date "2025.01.18"]
1. e4 {[%clk 1:40:00]} e5 {[%clk 1:39:00]} 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# {[%eval #0] The oldest trap there is, and yet it
is seen in every school tournament, where it never fails to amuse.} 1-0

[Variant "Crazyhouse"] [FEN "4k3/8/8/8/8/8/8/4K3[QQRRRBBBNNNPPPPPPPPPP] w - - 0 1"] 1. @e4 *"""
# The ids of what is clipped, lies outside the page or covers the board, and "moves" if the list has under three rows.
MISFITS = """() => {
  const box = (id) => document.getElementById(id).getBoundingClientRect();
  const page = document.documentElement, board = box("board");
  const ids = "white-name black-name white-clock taken-by-white occasion start flip words ending analysis target go moves";
  return ids.split(" ").filter((id) => {
    const element = document.getElementById(id), { left, right, top, bottom } = box(id);
    const outside = left < 0 || right > page.clientWidth + 1 || bottom + scrollY > page.scrollHeight + 1;
    const clipped = element.scrollWidth > element.clientWidth + 1 || id !== "moves" && element.scrollHeight > element.clientHeight + 1;
    const covers = left < board.right - 1 && right > board.left + 1 && top < board.bottom - 1 && bottom > board.top + 1;
    return outside || clipped || covers || id === "moves" && bottom - top < 3 * box("m1").height;
  }).concat(board.width < 220 || page.scrollWidth > page.clientWidth ? ["board"] : []);
}"""


class Page(ExampleTest):
    @classmethod
    def setUpClass(cls):
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)

    def open(self, games, width=1000, height=720):
        path = self.folder / "game.html"
        self.output("replay", "--html", path, games)
        self.page = self.browser.new_page(viewport={"width": width, "height": height})
        self.addCleanup(self.page.close)
        faults, requests = [], []
        self.requests = requests
        self.page.on("pageerror", lambda error: faults.append(error))
        self.page.on("request", lambda request: requests.append(request.url))
        self.addCleanup(lambda: self.assertEqual((faults, requests), ([], [path.as_uri()])))
        self.page.goto(path.as_uri())
        return path

    def pieces(self, squares):
        cells = [self.page.locator(f"[data-square={square}]") for square in squares.split()]
        return "".join(cell.get_attribute("data-pieces") or "." for cell in cells)

    def text(self, name):
        return self.page.text_content(f"#{name}")

    def jump(self, san):
        self.page.locator("#moves a", has_text=san).first.click()

    def test_a_variant_shows_its_pockets_and_explosions(self):
        games = '[Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. @e4 *\n\n[Variant "Atomic"] 1. Nf3 a6 2. Ne5 a5 3. Nxd7 1-0'
        self.open(self.file("variants.pgn", games))

        def trays():
            return [self.page.get_attribute(f"#taken-by-{color}", "data-pieces") for color in ["white", "black"]]

        self.jump("@e4")
        self.assertEqual((self.pieces("e4 d5"), trays(), self.text("occasion")), ("Pq", ["", "p"], "Crazyhouse"))
        self.page.keyboard.press("n")
        self.jump("Nxd7#")
        self.assertEqual((self.pieces("d7 e8 e7"), trays()), ("..p", ["pbqk", "N"]))
        self.assertIn("exploding the king", self.text("ending"))

    def disabled(self):
        return [name for name in ["start", "back", "forward", "end"] if self.page.is_disabled(f"#{name}")]

    def photograph(self, name):
        if "SCREENSHOTS" in os.environ:
            self.page.screenshot(path=f"{os.environ['SCREENSHOTS']}/{name}.png")

    def test_buttons_and_keys_step_and_are_disabled_at_the_ends(self):
        self.open(self.file("game.pgn", GAME))
        self.assertEqual(self.disabled(), ["start", "back"])
        self.page.click("#forward")
        self.page.keyboard.press("ArrowRight")
        self.assertEqual((self.pieces("e2 e4 f6"), self.disabled()), (".Pn", []))
        self.assertEqual([self.text(name) for name in ["number", "white", "black"]], ["1", "1. e4", "1... Nf6"])
        self.page.click("#end")
        self.assertEqual((self.disabled(), self.text("result")), (["forward", "end"], "1-0 White wins"))
        self.page.click("#start")
        self.assertEqual(self.pieces("e2 e4"), "P.")
        self.page.click("#flip")
        self.assertEqual(self.page.locator("#board > div").first.get_attribute("data-square"), "h1")

    def test_stepping_back_undoes_a_capture_castling_en_passant_and_a_promotion(self):
        self.open(self.file("game.pgn", GAME))
        cases = [
            ("Rxd8", "a8 d8", ".r", "rQ", "Black takes the queen on d8 with the rook from a8"),
            ("O-O", "e1 f1 g1 h1", ".RK.", "K..R", "White castles kingside"),
            ("exd6", "e5 d5 d6", "..P", "Pp.", "White takes the pawn on d5 en passant"),
            ("cxd8=Q", "c7 d8", ".Q", "Pq", "promotes to a queen, check"),
        ]
        tray = lambda: self.page.locator(".tray svg").count()
        for san, squares, after, before, words in cases:
            for step_back in [lambda: self.page.click("#back"), lambda: self.page.keyboard.press("ArrowLeft")]:
                self.jump(san)
                self.assertEqual(self.pieces(squares), after)
                self.assertIn(words, self.text("words"))
                captured = tray()
                step_back()
                self.assertEqual((self.pieces(squares), tray()), (before, captured - ("x" in san)))
        self.jump("cxd8=Q")
        self.photograph("desktop")

    def test_a_click_enters_a_variation_and_back_leaves_it(self):
        self.open(self.file("game.pgn", GAME))
        self.jump("gxf6")
        self.assertEqual((self.pieces("f6 g7"), self.disabled()), ("p.", ["forward", "end"]))
        for key in ["ArrowLeft", "ArrowLeft", "ArrowRight"]:
            self.page.keyboard.press(key)
        self.assertEqual(self.text("white"), "3. exd6")

    def test_names_and_comments_stay_text_and_fit_a_phone(self):
        self.open(self.file("game.pgn", GAME), width=340, height=740)
        self.assertEqual(self.text("players"), f'{HOSTILE} "b" – Black')
        self.assertEqual((self.page.text_content(".comment"), self.page.locator("img").count()), (HOSTILE, 0))
        self.page.keyboard.press("End")
        self.assertLessEqual(self.page.evaluate("document.documentElement.scrollWidth"), 340)
        self.photograph("phone")

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def test_the_keyboard_jumps_and_enters_variations_and_a_reload_keeps_the_place(self):
        self.open(self.file("game.pgn", GAME))
        self.type("8", "Enter")
        moved = [cell.get_attribute("data-square") for cell in self.page.locator(".moved").all()]
        self.assertEqual(moved, ["e1", "f1", "g1", "h1"])
        self.type(*"2...", "Enter", "v", "f")
        self.page.reload()
        self.requests.pop()
        self.assertEqual((self.text("white"), self.page.is_visible("#place")), ("3. exf6", True))
        self.type("x", "9", "9", "Enter")
        self.assertEqual((self.text("black"), self.page.is_visible("#place")), ("2... d5", False))
        self.assertEqual(self.text("status"), "This line has no move 99")

    def test_the_page_holds_every_game_with_its_annotations_and_faults(self):
        self.open(self.file("games.pgn", GAME + "\n\n" + GAMES))
        self.type("g", *"tal")
        self.photograph("list")
        self.type("Enter", "ArrowRight")
        self.assertEqual(self.text("players"), "Tal (2700) – Euwe")
        shown = [self.text(name) for name in ["white-clock", "analysis", "note"]]
        self.assertEqual(shown, ["4:58", "Evaluation +0.30", "good"])
        self.assertEqual([self.page.locator(f"#marks {shape}").count() for shape in ["path", "circle"]], [1, 1])
        self.assertIn("Ke3", self.text("fault"))
        self.assertIn("stray", self.text("moves"))
        self.assertNotRegex(self.text("moves"), r"\[%|\$")
        self.photograph("annotated")
        self.type("g", "Backspace", "Escape", "n")
        self.assertEqual((self.text("players"), self.text("fault")), ("Légal – Black", ""))

    def test_a_phone_shows_board_buttons_and_comment_together(self):
        for width, height in [(320, 568), (390, 664), (568, 320), (844, 340)]:
            self.open(self.file("games.pgn", GAMES), width, height)
            self.type("ArrowRight")
            for name in ["board", "start", "flip", "note"]:
                box = self.page.locator(f"#{name}").bounding_box()
                self.assertTrue(box["x"] >= 0 and box["x"] + box["width"] <= width, (name, width))
                self.assertTrue(box["y"] >= 0 and box["y"] + box["height"] <= height, (name, height))
            self.photograph(f"phone-{width}")

    def test_the_page_holds_at_every_size(self):
        self.open(self.file("games.pgn", LONG))
        for keys in [["End"], ["n"]]:
            self.type(*keys)
            for width in [320, 360, 390, 480, 539, 540, 600, 719, 720, 768, 860, 960, 1100, 1280, 1600, 1920]:
                for height in [320, 500, 568, 740, 1000, 1024, 1400]:
                    self.page.set_viewport_size({"width": width, "height": height})
                    self.assertEqual(self.page.evaluate(MISFITS), [], (width, height))
                    if height >= 1000:
                        self.assertLessEqual(self.page.evaluate("document.documentElement.scrollHeight"), height, width)
                    if (width, height) in [(390, 740), (768, 1024), (1280, 740)]:
                        self.photograph(f"{keys[0]}-{width}")
        self.assertEqual(self.text("taken-by-white"), "Pocket×2×3×3×3×10")

    def test_each_name_is_by_its_side_of_the_board(self):
        self.open(self.file("games.pgn", LONG), 390, 740)
        for order in [["black-name", "board", "white-name"], ["white-name", "board", "black-name"]]:
            self.assertEqual(sorted(order, key=lambda name: self.page.locator(f"#{name}").bounding_box()["y"]), order)
            self.type("f")

    def test_a_search_puts_players_first_and_is_kept_for_the_next_game(self):
        tags = ['[Variation "Anderssen"]', '[White "Hübner"]', '[Event "Anderssen"]', '[Black "Anderssen"]', '[White "Hubner"]']
        self.open(self.file("games.pgn", "".join(f"{tag} 1. e4 *\n\n" for tag in tags)))

        def listed(selector):
            return [int(entry.get_attribute("value")) for entry in self.page.locator(f"#entries {selector}").all()]

        self.type("g", *"anderssen")
        self.assertEqual(listed("button:visible"), [4, 3, 1])
        self.type("Enter", "n", "g")
        self.assertEqual(listed("[aria-current=true]"), [3])
        self.type(*"Hubner")
        self.assertEqual(listed("button:visible"), [2, 5])
        self.page.fill("#search", "Hübner")
        self.assertEqual(listed("button:visible"), [2, 5])

    def test_jumps_by_key_and_by_touch(self):
        self.open(self.file("games.pgn", GAME + '\n\n[FEN "4k3/8/8/8/8/8/8/Q3K3 b - - 0 23"] 23... Kd7 24. Qa2 *'), 390, 740)
        self.type("1")
        self.page.click("#forward")
        self.type("2", "Enter")
        self.assertEqual(self.text("white"), "2. e5")
        self.page.fill("#target", "5...")
        self.page.click("#go")
        self.assertEqual(self.text("black"), "5... Rxd8")
        self.type("n", *"23", "Enter")
        self.assertEqual((self.text("black"), self.text("status")), ("23... Kd7", ""))

    def test_the_heading_and_the_marks_of_unusual_games(self):
        games = """1. e4 e5 ({ [%cal Gc7c5] instead } 1... c5) *\n\n[White "Tal"] [Event "Riga"] [FEN "x"] *\n
[Variant "Chess960"] [FEN "1r1k4/8/8/8/8/8/8/4K3 b q - 0 7"] 7... O-O-O *"""
        self.open(self.file("games.pgn", games))
        self.jump("c5")
        self.assertEqual(self.page.locator("#marks path").count(), 1)
        for heading in [("Tal – Black", "Riga"), ("White – Black", "Chess960")]:
            self.type("n")
            self.assertEqual((self.text("players"), self.text("occasion")), heading)

    @needs_data
    def test_the_longest_game_opens_and_steps(self):
        games = DATA / "pgn/chesslib-longest.pgn"
        self.assertLess(self.open(games).stat().st_size, 300 * 17_697)
        self.page.keyboard.press("End")
        self.assertEqual(self.text("number"), "8849")
        start = time.monotonic()
        for _ in range(100):
            self.page.keyboard.press("ArrowLeft")
        print(f"\na step in the longest game takes {(time.monotonic() - start) * 10:.1f} ms")
        self.assertEqual(self.text("number"), "8799")
        self.photograph("longest")
