"""Plays whole games of Racing Kings against a UCI engine, with python-chess as the GUI.

Usage: client.py COMMAND [ARGUMENT...]

Prints the name and the result of each game. python-chess raises on an illegal move, and anything
that it merely logs, such as an `info` line that it cannot read, fails the run too.
"""

import logging
import sys
import time
from collections.abc import Callable

import chess
from chess.engine import Limit, SimpleEngine
from chess.variant import RacingKingsBoard

Chooser = Callable[[SimpleEngine, chess.Board], chess.Move | None]


class Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def on_clocks(seconds: float, increment: float, *, ponder: bool) -> Chooser:
    left = {chess.WHITE: seconds, chess.BLACK: seconds}

    def choose(engine: SimpleEngine, board: chess.Board) -> chess.Move | None:
        limit = Limit(
            white_clock=left[chess.WHITE],
            black_clock=left[chess.BLACK],
            white_inc=increment,
            black_inc=increment,
        )
        started = time.monotonic()
        move = engine.play(board, limit, ponder=ponder).move
        # No flag falls, since how late a move is depends on how busy the machine is.
        left[board.turn] = max(left[board.turn] - (time.monotonic() - started), 0) + increment
        return move

    return choose


def until_stopped(engine: SimpleEngine, board: chess.Board) -> chess.Move | None:
    with engine.analysis(board) as analysis:
        info = analysis.get()
        assert {"depth", "score", "nodes", "time", "pv"} <= info.keys(), info
        analysis.stop()
        return analysis.wait().move


def against_learner(engine: SimpleEngine, board: chess.Board) -> chess.Move | None:
    level = "learner" if board.turn == chess.WHITE else "full"
    return engine.play(board, Limit(nodes=20_000), options={"Level": level}).move


def play_game(engine: SimpleEngine, choose: Chooser) -> str:
    board = RacingKingsBoard()
    while not board.is_game_over():
        move = choose(engine, board)
        assert move is not None and board.is_legal(move), f"{move} in {board.fen()}"
        board.push(move)
    return board.result()


def main(command: list[str]) -> None:
    complaints = Complaints()
    logging.getLogger("chess.engine").addHandler(complaints)
    games: dict[str, Chooser] = {
        "clocks": on_clocks(0.5, 0.005, ponder=False),
        "ponder": on_clocks(0.3, 0.005, ponder=True),
        "stop": until_stopped,
        "learner": against_learner,
    }
    with SimpleEngine.popen_uci(command, timeout=60) as engine:
        engine.configure({"Hash": 4})
        for name, choose in games.items():
            print(name, play_game(engine, choose))
        engine.quit()
        assert engine.returncode.result() == 0
    assert not complaints.messages, complaints.messages


if __name__ == "__main__":
    main(sys.argv[1:])
