"""The variants in `perft`, `inspect` and `replay`, against published counts and python-chess."""

import random
import re
import xml.dom.minidom

import chess.pgn
import chess.variant
from support import DATA, ExampleTest, needs_data

BOARDS = {
    "antichess": chess.variant.AntichessBoard,
    "atomic": chess.variant.AtomicBoard,
    "crazyhouse": chess.variant.CrazyhouseBoard,
    "horde": chess.variant.HordeBoard,
    "king-of-the-hill": chess.variant.KingOfTheHillBoard,
    "racing-kings": chess.variant.RacingKingsBoard,
    "three-check": chess.variant.ThreeCheckBoard,
}


def random_game(kind, generator):
    board, plies = kind(), generator.randrange(200)
    while not board.is_game_over() and board.ply() < plies:
        board.push(generator.choice(list(board.legal_moves)))
    return board


def last_fen(board):
    """As on Lichess, and unlike in python-chess, the drop of a pawn resets the halfmove clock."""
    since_drops = [age for age, move in enumerate(reversed(board.move_stack)) if move.drop == chess.PAWN]
    board.halfmove_clock = min([board.halfmove_clock, *since_drops])
    return board.fen()


class Variants(ExampleTest):
    def test_random_games_in_one_file_end_as_in_python_chess(self):
        generator = random.Random(1)
        boards = [random_game(kind, generator) for _ in range(40) for kind in [chess.Board, *BOARDS.values()]]
        games = self.file("mixed.pgn", "\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards))
        self.assertEqual(self.output("replay", "--fens", games).splitlines(), [last_fen(board) for board in boards])
        self.assertEqual(len(self.output("replay", "--list", games).splitlines()), len(boards))

    def test_the_moves_and_the_outcome_are_those_of_python_chess(self):
        generator = random.Random(2)
        for name, kind in BOARDS.items():
            for board in [random_game(kind, generator) for _ in range(25)]:
                text = self.output("inspect", "--variant", name, *board.fen().split())
                moves = sorted(board.san(move) for move in board.legal_moves)
                self.assertIn(f"Legal moves ({len(moves)}): {', '.join(moves) or 'none'}\n", text, board.fen())
                outcome = kind(board.fen()).outcome()
                words = "To move" if outcome is None else {True: "White wins", False: "Black wins", None: "Draw"}[outcome.winner]
                self.assertIn(words, text, board.fen())

    def test_perft_divides_on_several_threads(self):
        text = self.output("perft", 3, "--variant", "crazyhouse", "--fen", "2k5/8/8/8/8/8/8/4K3[Qn] w", "--divide", "--threads", 2)
        self.assertRegex(text, r"(?s)^Q@a1: \d+\n.*\nNodes searched: 88634\n$")
        self.assertIn("three-check, lesson", self.refusal("perft", "--variant", "shogi"))
        self.assertIn("--hash", self.refusal("perft", "--variant", "atomic", "--hash", 1))

    def test_inspect_shows_pockets_and_names_the_rule(self):
        image = self.folder / "pockets.svg"
        text = self.output("inspect", "--variant", "crazyhouse", "--svg", image, "e4", "d5", "exd5")
        self.assertIn("White's pocket: P\n", text)
        xml.dom.minidom.parse(str(image))
        self.assertIn("capturing is compulsory", self.refusal("inspect", "--variant", "antichess", "e4", "d5", "a3"))
        self.assertIn("Legal moves (2)", self.output("inspect", "--variant", "lesson", "8/8/8/8/8/8/8/N7"))

    @needs_data
    def test_the_published_suites_and_games(self):
        suites, games = list((DATA / "variants").glob("*.epd")), list((DATA / "variants").glob("*.pgn"))
        self.assertTrue(suites and games)
        for path in suites:
            flags = ["--variant", path.stem.removesuffix("-chess960"), *["--chess960"] * ("chess960" in path.stem)]
            self.assertIn(" 0 failed, 0 skipped", self.output("perft", "--suite", path, *flags))
        for path in games:
            texts = [path.with_suffix(".expected").read_text(), self.output("replay", "--fens", path)]
            # The published clocks of Crazyhouse are python-chess's, which a pawn's drop does not reset.
            expected, found = (re.sub(r"(\].*) \d+( \d+)", r"\1\2", text).splitlines() for text in texts)
            self.assertEqual(found[: len(expected)], expected)
