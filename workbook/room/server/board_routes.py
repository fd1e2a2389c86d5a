"""The requests of the board and of the projector."""

from typing import Any

from workbook.room.server.handlers import BoardHandler, Route


class Remove(BoardHandler):
    def act(self, fields: object, **_: str) -> dict[str, Any] | None:
        match fields:
            case {"row": int(learner)}:
                self.room.remove(learner)
                return {}
        return None


BOARD_ROUTES: list[Route] = [("remove", Remove)]
LEARNERS_ROUTES: list[Route] = []
