"""`replay` on whole files and in a terminal, and what the examples refuse to overwrite."""

import os
import pty
import re
import select
import subprocess

from support import EXAMPLES, ExampleTest

GAMES = """[White "Tal"] [WhiteElo "2700"] [Black "Euwe"] [Event "Cup"] [Round "3"] [Date "1960.??.??"]
1. e4 $11 $40 {[%clk 0:04:58] [%eval 0.3] [%cal Gg1f3] [%csl Rd5] good} (1. d4 d5) e5, 2. Ke3 1-0

[White "Légal"] [ECO "C41"] 1. d4 *
"""


class Viewer(ExampleTest):
    def test_the_list_has_a_numbered_line_a_game_and_a_search_narrows_it(self):
        first, second = "    1  Tal (2700) – Euwe | Cup | round 3 | 1960 | 1-0\n", "    2  Légal – Black | *\n"
        self.assertEqual(self.output("replay", "--list", "-", input=GAMES), first + second)
        self.assertEqual(self.output("replay", "--list", "--search", "c41 LÉGAL", "-", input=GAMES), second)
        self.assertIn("no game of 2", self.refusal("replay", "--list", "--search", "Fischer", "-", input=GAMES))

    def test_piece_letters_are_named_never_guessed(self):
        self.assertIn("5N2", self.output("replay", "--fens", "--letters", "de", "-", input="1. Sf3 *"))
        self.assertIn("error", self.output("replay", "--fens", "-", input="1. Sf3 *"))
        self.assertIn("Cf3", self.output("replay", "--html", "-", "--show-letters", "fr", "-", input="1. Nf3 *"))

    def test_an_example_replaces_only_a_file_of_its_own_kind(self):
        for command, start in [(["replay", "--html"], "<!doctype html>"), (["inspect", "--svg"], "<svg")]:
            games, own = self.file("games.txt", GAMES), self.folder / command[0]
            self.assertIn("will not overwrite", self.refusal(*command, games))
            self.assertEqual(games.read_text(), GAMES)
            for _ in range(2):
                self.output(*command, own)
            self.assertEqual(self.output(*command, "-"), own.read_text())
            self.assertTrue(own.read_text().startswith(start))
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["games.txt", "inspect", "replay"])

    def test_a_strangers_page_or_image_stays_and_our_own_keeps_its_mode(self):
        for command, theirs in [(["replay", "--html"], "<!doctype html>\n<html>"), (["inspect", "--svg"], "<svg >\n</svg>")]:
            path = self.file("index", theirs)
            self.assertIn("will not overwrite", self.refusal(*command, path))
            self.assertEqual(path.read_text(), theirs)
            path.unlink()
            self.output(*command, path)
            path.chmod(0o600)
            self.output(*command, path)
            self.assertEqual(path.stat().st_mode & 0o777, 0o600)
            path.chmod(0o400)
            self.assertIn("which is read-only", self.refusal(*command, path))
            path.unlink()
            path.symlink_to(self.folder / "absent")
            self.assertIn("which is a broken link", self.refusal(*command, path))
            path.unlink()

    def test_a_search_ignores_the_kind_of_apostrophe_and_a_stroke(self):
        games = '[White "O’Kelly"] 1. e4 * [White "Høi"] 1. d4 * [White "Tal"] 1. c4 *'
        for name in ["O'Kelly", "Hoi"]:
            self.assertEqual(len(self.output("replay", "--list", "--search", name, "-", input=games).splitlines()), 1)

    def test_a_search_ignores_accents(self):
        games = '[White "Hübner"] 1. e4 * [White "Hubner"] 1. d4 * [White "Tal"] 1. c4 *'
        for name in ["hubner", "HÜBNER"]:
            self.assertEqual(len(self.output("replay", "--list", "--search", name, "-", input=games).splitlines()), 2)

    def test_a_full_page_says_so(self):
        result = self.attempt("replay", "--html", "-", "-", input="1. e4 *\n" * 1001)
        self.assertEqual(result.stdout.count("<template"), 1000)
        self.assertIn("full after 1000 games", result.stderr)

    def test_the_terminal_shows_annotations_faults_and_variations(self):
        terminal, device = pty.openpty()
        command = [EXAMPLES / "replay", self.file("games.pgn", GAMES)]
        viewer = subprocess.Popen(command, stdin=device, stdout=device, stderr=subprocess.DEVNULL)
        self.addCleanup(lambda: (viewer.kill(), viewer.wait(), os.close(terminal), os.close(device)))

        def press(keys):
            os.write(terminal, keys.encode())
            screen = b""
            while b"q quit" not in screen and select.select([terminal], [], [], 20)[0]:
                screen += os.read(terminal, 1 << 16)
            return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", screen.decode())

        start = press("")
        self.assertIn("Warning: game 1", start)
        self.assertIn("The rest cannot be read", start)
        moved = press(" ")
        for text in ["4:58 left", "Evaluation +0.30", "e4 = (the attack)", "good", "( )", "[ ]", "♘↖"]:
            self.assertIn(text, moved)
        self.assertNotRegex(moved, r"\[%|\$")
        self.assertIn("In a variation", press("v"))
        self.assertNotIn("In a variation", press("x"))
