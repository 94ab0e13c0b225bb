"""`dataset` against an encoder of its own over python-chess, and `selfplay`."""

import io
import math
import os
import subprocess
import time

import chess
import chess.pgn
import numpy as np
from support import DATA, EXAMPLES, ExampleTest, needs_data

NAMES = ["planes", "legal", "policy", "result", "eval"]
GAMES = """[WhiteElo "2000"][BlackElo "1500"][TimeControl "60+1"]

1. Nf3 {[%eval 0.2]} Nf6 {[%eval 0.3]} 2. Ng1 Ng8 3. e4 {[%eval #-4]} a6 4. e5 d5 5. exd6 Nf6 6. dxc7 e6 7. cxb8=N Be7
8. Nf3 O-O 1-0

[Result "*"]

1. e4 *

[Result "1-0"]

1. e4 Ke7 1-0

[WhiteElo "2100"][BlackElo "2200"][TimeControl "600"][Variant "Chess960"][FEN "1rk5/8/8/8/8/8/p7/5KR1 w Gb - 7 9"]

9. O-O a1=R 10. Kg2 O-O-O 1/2-1/2
""".replace("][", "]\n[")


def move_names():
    """The 1,858 moves, from their definition."""
    board, names = chess.Board(None), []
    for square in chess.SQUARES:
        board.set_piece_map({square: chess.Piece(chess.QUEEN, chess.WHITE)})
        targets = board.attacks(square) | chess.BB_KNIGHT_ATTACKS[square]
        names += [chess.Move(square, target).uci() for target in targets]
    files = "abcdefgh"
    return names + [f"{a}7{b}8{piece}" for a in files for b in files if abs(ord(a) - ord(b)) < 2 for piece in "qrb"]


INDICES = {name: index for index, name in enumerate(move_names())}


def index(board, move):
    squares = [square ^ (0 if board.turn else 56) for square in (move.from_square, move.to_square)]
    return INDICES[chess.Move(*squares, move.promotion).uci().removesuffix("n")]


def planes(board):
    us, past, rows = board.turn, board.copy(), []
    for _ in range(8):
        for color in (us, not us):
            masks = [past.pieces_mask(kind, color) for kind in chess.PIECE_TYPES]
            rows += masks if us else map(chess.flip_vertical, masks)
        rows.append(chess.BB_ALL * past.is_repetition(2))
        if not past.move_stack:
            break
        past.pop()
    rows += [0] * (104 - len(rows))
    for color in (us, not us):
        rights = board.has_queenside_castling_rights(color), board.has_kingside_castling_rights(color)
        rows += [chess.BB_ALL * right for right in rights]
    return rows + [chess.BB_ALL * (not us), board.halfmove_clock, 0, chess.BB_ALL]


def rows(text):
    stream = io.StringIO(text)
    while game := chess.pgn.read_game(stream):
        white = {"1-0": 1, "0-1": -1, "1/2-1/2": 0}.get(game.headers["Result"])
        if white is None or game.errors:
            continue
        board = game.board()
        board.chess960 = True
        for node in game.mainline():
            move, score = board.parse_san(node.san()), node.eval()
            pawns = math.nan if score is None else max(-100, min(100, score.pov(board.turn).score(mate_score=10**6) / 100))
            legal = sorted(index(board, legal) for legal in board.legal_moves)
            yield planes(board), legal, index(board, move), white if board.turn else -white, pawns
            board.push(move)


class Dataset(ExampleTest):
    def load(self, text, *options):
        result = self.attempt("dataset", self.file("games.pgn", text), "--out", self.folder / "out", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [np.load(self.folder / "out" / f"{name}.npy") for name in NAMES], result.stderr

    def check(self, text):
        (planes, legal, policy, result, evaluation), report = self.load(text)
        expected = list(zip(*rows(text)))
        self.assertEqual([array.dtype.str for array in (planes, legal, policy, result, evaluation)], ["<u8", "|u1", "<u2", "|i1", "<f4"])
        self.assertEqual(legal.shape, (len(expected[0]), 233))
        np.testing.assert_array_equal(planes, np.array(expected[0], dtype=np.uint64))
        masks = np.unpackbits(legal, axis=1, bitorder="little")
        self.assertEqual([mask.nonzero()[0].tolist() for mask in masks], list(expected[1]))
        self.assertEqual((policy.tolist(), result.tolist()), (list(expected[2]), list(expected[3])))
        np.testing.assert_allclose(evaluation, expected[4], atol=1e-4)
        return report

    def test_rows_are_those_of_python_chess(self):
        report = self.check(GAMES)
        self.assertIn("skipped game 3, which starts on line 12: Ke7", report)
        self.assertIn("20 rows from 2 games; skipped 1 faulty, 1 unfinished, 0 filtered out", report)

    @needs_data
    def test_real_games_keep_their_order_and_leelas_indices(self):
        listed = [line.split()[1] for line in (DATA / "leela/policy.tsv").read_text().splitlines()[1:]]
        self.assertEqual(move_names(), listed)
        self.check("[Event " + "[Event ".join((DATA / "pgn/bench.pgn").read_text(errors="replace").split("[Event ")[1:120]))

    def test_filters(self):
        cases = [(["--min-rating", 1600], 4), (["--max-rating", 2000], 16), (["--min-time", 101], 4)]
        for options, count in cases:
            self.assertEqual(self.load(GAMES, *options)[0][0].shape, (count, 112))

    def test_an_interrupted_run_leaves_no_array(self):
        out = self.folder / "out"
        with subprocess.Popen([EXAMPLES / "dataset", "-", "--out", out], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
            run.stdin.write((GAMES + "\n").encode() * 1000)
            run.stdin.flush()
            while not any(path.stat().st_size > 1000 for path in out.glob("*")):
                time.sleep(0.01)
            run.kill()
        for path in out.iterdir():
            self.assertEqual(path.suffix, ".partial")
            self.assertRaises(ValueError, np.load, path)
        self.load(GAMES)
        self.assertEqual(sorted(path.stem for path in out.iterdir()), sorted([*NAMES, "game"]))

    def test_each_row_has_its_games_number(self):
        self.load((GAMES + "\n") * 200)
        numbers = [number for first in range(1, 800, 4) for number in [first] * 16 + [first + 3] * 4]
        self.assertEqual(np.load(self.folder / "out/game.npy").tolist(), numbers)

    def test_a_run_without_a_row_fails_and_keeps_the_old_files(self):
        self.load(GAMES)
        out = self.folder / "out"
        before = {path: path.read_bytes() for path in out.iterdir()}
        for arguments, reason in [
            ([self.file("notes.txt", "my notes\n")], "no game"),
            ([self.file("games.zst", b"\x28\xb5\x2f\xfd" + GAMES.encode())], "compressed with zstd"),
            ([out / "planes.npy"], "is the input"),
            ([self.folder / "games.pgn", "--max-time", 99], "4 filtered out"),
        ]:
            self.assertIn(reason, self.refusal("dataset", *arguments, "--out", out))
            self.assertEqual({path: path.read_bytes() for path in out.iterdir()}, before)

    def test_only_its_own_regular_and_writable_arrays_are_replaced(self):
        def foreign(path):
            array = np.load(path)
            path.unlink()
            np.save(path, array)

        def link(target):
            return lambda path: (path.unlink(), path.symlink_to(target))

        def state(folder):
            return {path: (path.lstat().st_ino, path.is_file() and path.read_bytes()) for path in folder.iterdir()}

        os.mkfifo(self.folder / "pipe")
        games = self.file("games.pgn", GAMES)
        for number, (change, cause) in enumerate([
            (lambda path: path.write_text("my notes"), "is not an array that dataset has written"),
            (lambda path: path.write_text(""), "is not an array that dataset has written"),
            (foreign, "is not an array that dataset has written"),
            (link(self.folder / "pipe"), "is not a regular file"),
            (link(os.devnull), "is not a regular file"),
            (link(self.folder / "absent"), "is a broken link"),
            (lambda path: path.chmod(0o444), "is read-only"),
        ]):
            out = self.folder / str(number)
            self.output("dataset", games, "--out", out)
            change(out / "policy.npy")
            before = state(out)
            self.assertIn(f"will not overwrite {out / 'policy.npy'}, which {cause}", self.refusal("dataset", games, "--out", out))
            self.assertEqual(state(out), before)
        self.assertTrue((self.folder / "pipe").is_fifo())
        self.assertFalse((self.folder / "absent").exists())

    def test_an_array_of_an_earlier_release_is_replaced(self):
        header = b"\x93NUMPY\1\0v\0{'descr': '<u2', 'fortran_order': False, 'shape': (3, ), }"
        (self.folder / "out").mkdir()
        self.file("out/policy.npy", header.ljust(127) + b"\n" + bytes(6))
        self.assertEqual(self.load(GAMES)[0][2].shape, (20,))

    def test_a_game_in_doubt_is_left_out(self):
        for game, reason in [
            ('[Result "1-0"]\n\n1. e4 e5 0-1', "0-1"),
            ('[Result "1-0"]\n\n1. f3 e5 2. g4 Qh4# 1-0', "checkmate"),
            ('[Result "1-0"]\n\n1. e4 e5 2. Nf3', "result"),
        ]:
            arrays, report = self.load(GAMES + "\n" + game)
            self.assertEqual(len(arrays[0]), 20)
            self.assertRegex(report, f"skipped game 5, which starts on line 24: .*{reason}")
            self.assertIn("1 in doubt", report)
        report = self.load(GAMES + '\n[Result "1-0"]\n\n1. e4 e5 0-1\n' * 50)[1]
        self.assertEqual(report.count("skipped game"), 1 + 20)
        self.assertIn("50 in doubt", report)


class Selfplay(ExampleTest):
    def test_counts_depend_only_on_games_and_seed(self):
        output = self.output("selfplay", "--games", 40000, "--seed", 1)
        counts = {name: int(count) for name, count in map(str.split, output.splitlines())}
        names = "plies checkmate stalemate insufficient_material seventy_five_moves fivefold_repetition"
        self.assertEqual((list(counts), sum(counts.values()) - counts["plies"]), (names.split(), 40000))
        for name, share, slack in [("plies", 357, 3), ("checkmate", 0.154, 0.008), ("stalemate", 0.065, 0.006)]:
            self.assertAlmostEqual(counts[name] / 40000, share, delta=slack)
        few = self.output("selfplay", "--games", 300)
        self.assertEqual(self.output("selfplay", "--games", 300, "--threads", 3, "--backend", "portable"), few)
        self.assertNotEqual(self.output("selfplay", "--games", 300, "--seed", 2), few)
