"""The flags and the output of `quickstart`, `inspect` and `replay`."""

import subprocess
import xml.dom.minidom

from support import DATA, EXAMPLES, ROOT, ExampleTest, needs_data

PINNED = "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1"


class Commands(ExampleTest):
    def test_every_example_has_help_and_refuses_an_unknown_flag(self):
        for example in ["engine", "inspect", "perft", "quickstart", "replay"]:
            self.assertIn("Usage", self.output(example, "--help"))
            self.refusal(example, "--nonsense")

    def test_quickstart_is_the_first_code_of_the_readme(self):
        source = [line.strip() for line in (ROOT / "examples/quickstart.rs").read_text().splitlines()]
        code = (ROOT / "README.md").read_text().split("```rust\n")[1].split("```")[0]
        for line in code.splitlines():
            self.assertIn(line.strip(), source)
        self.assertIn("28 legal moves", self.output("quickstart"))

    def test_inspect_shows_pins_checks_moves_and_captures(self):
        self.assertIn("Legal moves (4): Kd1, Kd2, Kf1, Kf2\n", self.output("inspect", PINNED))
        self.assertIn("Pins: e2 by e8\nHanging: none\nBatteries: none\nX-rays: none\n", self.output("inspect", PINNED))
        self.assertEqual(self.output("inspect", *PINNED.split(), "Kd1"), self.output("inspect", PINNED, "e1d1"))
        text = self.output("inspect", "e4", "d5", "exd5", "a5", "Bb5")
        self.assertIn("Check from: b5", text)
        self.assertIn("Captured: black pawn", text)

    def test_inspect_lists_and_draws_hanging_pieces_batteries_and_xrays(self):
        fen = "3q2k1/8/8/3n4/8/3R4/8/3R2K1 w"
        tactics = "Hanging: d5\nBatteries: d1 on d5\nX-rays: d8 through d5 on d3, d3 through d5 on d8\n"
        self.assertIn(tactics, self.output("inspect", fen))
        marked, plain = (self.output("inspect", "--svg", "-", fen) for fen in [fen, "3q2k1/8/8/7n/8/R7/8/2R3K1 w"])
        self.assertEqual([marked.count(tag) - plain.count(tag) for tag in ["<circle ", "matrix("]], [1, 3])

    def test_inspect_says_and_draws_why_a_move_is_illegal(self):
        image = self.folder / "pin.svg"
        self.assertIn("pinned to the king on e1 by the piece on e8", self.refusal("inspect", "--svg", image, PINNED, "Nc3"))
        self.assertEqual(len(xml.dom.minidom.parse(str(image)).getElementsByTagName("use")), 4)
        self.assertIn("Black has no king", self.refusal("inspect", "8/8/8/8/8/8/8/K7"))

    def test_replay_prints_a_line_a_game(self):
        lines = self.output("replay", "--fens", "-", input="1. e4 * 1. e5 * 1. d4 *").splitlines()
        self.assertEqual(lines[0], "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1")
        self.assertEqual((len(lines), lines[1][:36]), (3, "error: game 2, line 1, column 12: e5"))

    def test_replay_ends_quietly_on_a_closed_pipe(self):
        command = [EXAMPLES / "replay", "--fens", self.file("many.pgn", "1. e4 *\n" * 50_000)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as replay:
            replay.stdout.readline()
            replay.stdout.close()
            self.assertEqual((replay.stderr.read(), replay.wait()), (b"", 0))

    def test_replay_refuses_what_it_cannot_do_and_writes_nothing(self):
        games, page = self.file("games.pgn", "1. e4 * 1. e5 *"), self.folder / "page.html"
        self.assertIn("cannot open", self.refusal("replay", "--fens", self.folder / "absent.pgn"))
        self.assertIn("the file has 2", self.refusal("replay", "--html", page, games, "--game", 3))
        self.assertIn("column 12", self.refusal("replay", "--html", page, games, "--game", 2))
        self.assertIn("overwrite", self.refusal("replay", "--html", games, games))
        self.assertIn("needs a terminal", self.refusal("replay"))
        self.assertEqual((page.exists(), games.read_text()), (False, "1. e4 * 1. e5 *"))

    @needs_data
    def test_replay_gives_the_expected_line_for_every_outside_game(self):
        files = list(DATA.glob("pgn/*.pgn"))
        self.assertTrue(files)
        for file in files:
            lines = [line.split(":")[0] for line in self.output("replay", "--fens", file).splitlines()]
            self.assertEqual(lines, file.with_suffix(".expected").read_text().splitlines(), file.name)
