"""Syzygy tables in `inspect` and `engine`, against python-chess."""

import random
import re
import shutil

import chess
import chess.engine
import chess.syzygy
from support import DATA, EXAMPLES, ExampleTest, needs_data

TABLES = DATA / "syzygy"
NAMES = {-2: "loss", -1: "blessed loss", 0: "draw", 1: "cursed win", 2: "win"}
ROOK = "8/8/8/3k4/8/8/8/R3K3 w - -"


def random_ending(generator, letters):
    while True:
        board = chess.Board(None)
        board.set_piece_map(dict(zip(generator.sample(chess.SQUARES, len(letters)), map(chess.Piece.from_symbol, letters))))
        board.turn = generator.random() < 0.5
        if board.is_valid():
            return board


def double_steps(generator):
    """A position in which a double step can be taken en passant, and the position after that step."""
    while True:
        board, file = random_ending(generator, "Kk"), generator.randrange(7)
        ours, theirs = generator.sample([file, file + 1], 2)
        pawns = {chess.square(ours, 1): chess.Piece.from_symbol("P"), chess.square(theirs, 3): chess.Piece.from_symbol("p")}
        board.set_piece_map(board.piece_map() | pawns)
        board.turn, step = chess.WHITE, chess.Move(chess.square(ours, 1), chess.square(ours, 3))
        if board.is_valid() and board.is_legal(step):
            after = board.copy()
            after.push(step)
            return [board, after] if generator.random() < 0.5 else [board.mirror(), after.mirror()]


@needs_data
class Syzygy(ExampleTest):
    def check_values(self, boards):
        """Returns the results that occurred."""
        for path in [*TABLES.iterdir(), *(DATA / "syzygy-five").iterdir()]:
            (self.folder / path.name).symlink_to(path)
        with chess.syzygy.open_tablebase(self.folder) as tables:
            for board in boards:
                text = self.output("inspect", "--syzygy", self.folder, board.fen())
                self.assertIn(f"Tablebase: {NAMES[tables.probe_wdl(board)]}, DTZ {tables.probe_dtz(board)}\n", text, board.fen())
                expected = {}
                for move in board.legal_moves:
                    san = board.san_and_push(move)
                    wdl = -tables.probe_wdl(board)
                    if board.halfmove_clock == 0 or board.is_checkmate():
                        plies = 101 if abs(wdl) == 1 else 1
                    else:
                        plies = abs(tables.probe_dtz(board)) + 1
                    sign = (wdl > 0) - (wdl < 0)
                    expected[san] = (NAMES[sign if plies > 100 else wdl], sign * plies)
                    board.pop()
                found = re.findall(r"^  (\S+) +([a-z ]+), DTZ (-?\d+)$", text, re.MULTILINE)
                self.assertEqual({san: (wdl, int(dtz)) for san, wdl, dtz in found}, expected, board.fen())
            return {tables.probe_wdl(board) for board in boards}

    def test_every_table_has_the_values_of_python_chess_for_both_colours(self):
        generator = random.Random(1)
        boards = [chess.Board("8/8/8/8/3pP3/8/8/K6k b - e3"), chess.Board("k7/1Q6/1K6/8/8/8/8/8 b"), random_ending(generator, "Kk")]
        for path in sorted(DATA.glob("syzygy*/*.rtbw")):
            white, black = path.stem.split("v")
            for letters in [white + black.lower(), white.lower() + black]:
                boards += [random_ending(generator, letters) for _ in range(30 if path.stem == "KBBvKN" else 8)]
        self.assertEqual(self.check_values(boards), set(NAMES))

    def test_double_steps_and_en_passant_have_the_values_of_python_chess(self):
        generator = random.Random(1)
        self.assertEqual(self.check_values([board for _ in range(200) for board in double_steps(generator)]), {-2, 0, 2})

    def test_the_fifty_move_rule_counts(self):
        self.assertIn("Tablebase: win, DTZ 27", self.output("inspect", "--syzygy", TABLES, f"{ROOK} 73 80"))
        self.assertIn("Tablebase: cursed win, DTZ 27", self.output("inspect", "--syzygy", TABLES, f"{ROOK} 74 80"))

    def test_each_fault_is_named(self):
        def refusal(folder, fen=ROOK):
            return self.refusal("inspect", "--syzygy", folder, fen)

        self.assertIn("castling rights", refusal(TABLES, "8/8/8/3k4/8/8/8/R3K3 w Q"))
        self.assertIn("5 pieces, but the largest table has 4", refusal(TABLES, "8/8/8/3k4/8/8/PP6/R3K3 w"))
        self.assertIn("cannot read", refusal(self.folder / "absent"))
        self.assertIn("holds no Syzygy table", refusal(self.folder))
        shutil.copy(TABLES / "KPvK.rtbw", self.folder)
        self.assertIn("KRvK.rtbw is missing", refusal(self.folder))
        self.assertIn("KPvK.rtbz is missing", refusal(self.folder, "8/P7/8/3k4/8/8/8/4K3 w"))
        shutil.copy(TABLES / "KPvK.rtbz", self.folder)
        self.assertRegex(refusal(self.folder, "8/P7/8/3k4/8/8/8/4K3 w"), "K[QRBN]vK.rtbw is missing")
        self.file("KRvK.rtbw", "<html>".ljust(80))
        self.assertIn("is not a Syzygy table", refusal(self.folder))

    def test_a_file_is_refused_wherever_it_is_cut_off(self):
        for path in TABLES.iterdir():
            whole = path.read_bytes()
            # Only the header tells that whole blocks of 64 bytes are gone.
            for length in [0, len(whole) - 1, len(whole) - 64]:
                cut = self.file(path.name, whole[:length])
                self.assertIn("is cut off", self.refusal("inspect", "--syzygy", self.folder, ROOK), (path.name, length))
                cut.unlink()

    def test_the_engine_does_not_repeat_a_won_position_for_the_third_time(self):
        position = "position fen 5k2/8/6K1/8/8/4R3/8/8 b - - 0 60 moves f8g8 g6f6 g8f8 f6g6 f8g8 g6f6 g8f8"
        text = self.output("engine", input=f"setoption name SyzygyPath value {TABLES}\n{position}\ngo depth 1\n")
        self.assertRegex(text, r"bestmove (?!f6g6|0000)")

    def test_the_engine_uses_the_tables_at_the_root_and_in_its_search(self):
        engine = chess.engine.SimpleEngine.popen_uci(str(EXAMPLES / "engine"))
        self.addCleanup(engine.quit)
        link = self.folder / "two  spaces"
        link.symlink_to(TABLES)
        engine.configure({"SyzygyPath": str(TABLES)})
        engine.configure({"SyzygyPath": str(link)})
        board = chess.Board("8/8/8/3k4/8/8/8/1NB1K3 w")
        while not board.is_game_over(claim_draw=True):
            board.push(engine.play(board, chess.engine.Limit(depth=1)).move)
        self.assertTrue(board.is_checkmate())
        info = engine.analyse(chess.Board("4k3/8/r7/n7/8/8/8/Q3K3 w"), chess.engine.Limit(depth=5))
        self.assertGreater(info["tbhits"], 0)
