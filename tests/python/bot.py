"""Plays one game of Racing Kings against a UCI engine that is set up as a Lichess bot sets it up.

Usage: bot.py COMMAND [--KEY=VALUE...]

Prints the result. The options are those of lichess-bot's default configuration.
"""

import logging
import sys

from chess.engine import INFO_ALL, Limit, SimpleEngine
from chess.variant import RacingKingsBoard

from client import Complaints

FIRST_MOVE = Limit(time=0.02)
ON_CLOCKS = Limit(white_clock=0.5, black_clock=0.5, white_inc=0, black_inc=0)


def main(command: list[str]) -> None:
    complaints = Complaints()
    logging.getLogger("chess.engine").addHandler(complaints)
    with SimpleEngine.popen_uci(command, timeout=60) as engine:
        engine.configure(
            {
                "Move Overhead": 100,
                "Threads": 4,
                "Hash": 512,
                "SyzygyPath": "./syzygy/",
                "UCI_ShowWDL": True,
            }
        )
        board = RacingKingsBoard()
        while not board.is_game_over():
            limit = FIRST_MOVE if board.ply() < 2 else ON_CLOCKS
            played = engine.play(board, limit, info=INFO_ALL, ponder=True)
            assert played.move is not None and "score" in played.info, played
            board.push(played.move)
        print(board.result())
        engine.quit()
    assert not complaints.messages, complaints.messages


if __name__ == "__main__":
    main(sys.argv[1:])
