"""Replays a games file in python-chess, and prints how many games agreed.

Usage: replay.py GAMES.csv [GAMES.pgn]

Every move must be legal and every ending the one that python-chess finds. The PGN, if given, must
load without errors and hold the same games in the same order.
"""

import csv
import sys
from pathlib import Path
from typing import TextIO

import chess
import chess.pgn
import chess.variant

ENDED_BY_REFEREE = {"time", "illegal-move", "crash", "unresponsive", "adjudication", "max-plies"}


def ending(board: chess.Board) -> tuple[str, str] | None:
    """The result and the termination, with draws that may be claimed taken at once."""
    if board.is_variant_end():
        return board.result(), "both-goal" if board.is_variant_draw() else "goal"
    if board.is_checkmate():
        return board.result(), "checkmate"
    for drawn, termination in [
        (board.is_stalemate(), "stalemate"),
        (board.is_insufficient_material(), "insufficient-material"),
        (board.is_repetition(3), "repetition"),
        (board.halfmove_clock >= 100, "fifty-moves"),
    ]:
        if drawn:
            return "1/2-1/2", termination
    return None


def replay(row: dict[str, str]) -> chess.Board:
    is_960 = row["variant"] == "chess960"
    kind = chess.variant.find_variant("chess" if is_960 else row["variant"])
    board = kind(row["start_fen"], chess960=is_960)
    assert board.is_valid(), f"game {row['game']} starts from an invalid position"
    for move in row["moves"].split():
        assert ending(board) is None, f"game {row['game']} was over before {move}"
        board.push_uci(move)
    assert len(board.move_stack) == int(row["plies"])
    by_rules = row["termination"] not in ENDED_BY_REFEREE
    recorded = (row["result"], row["termination"]) if by_rules else None
    assert ending(board) == recorded, f"game {row['game']}: {ending(board)}, not {recorded}"
    return board


def compare_pgn(pgn: TextIO, row: dict[str, str], board: chess.Board) -> None:
    game = chess.pgn.read_game(pgn)
    assert game is not None, f"the PGN ends before game {row['game']}"
    assert not game.errors, game.errors
    tags = [game.headers[name] for name in ("Round", "White", "Black", "Result", "PlyCount")]
    assert tags == [row[name] for name in ("pair", "white", "black", "result", "plies")], tags
    assert game.board().uci_variant == board.uci_variant
    assert game.board() == board.root()
    assert list(game.mainline_moves()) == board.move_stack


def main(games_path: str, pgn_path: str | None = None) -> None:
    with Path(games_path).open(newline="", encoding="utf-8") as games:
        rows = list(csv.DictReader(games))
    boards = [replay(row) for row in rows]
    if pgn_path is not None:
        with Path(pgn_path).open(encoding="utf-8") as pgn:
            for row, board in zip(rows, boards, strict=True):
                compare_pgn(pgn, row, board)
            assert chess.pgn.read_game(pgn) is None, "the PGN has games that the games file lacks"
    print(len(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
