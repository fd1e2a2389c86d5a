"""The requests of the board and of the projector."""

import re
from functools import cache
from typing import Any

from workbook.course.clean_copy import installed_course
from workbook.markup.inline import text
from workbook.room import refusals
from workbook.room.board import assets, from_the_store
from workbook.room.board.board import Seen, board_page, changes
from workbook.room.board.katas import Katas
from workbook.room.board.projector import progress_html, projector_page
from workbook.room.refusals import Refusal
from workbook.room.server.apart import run_apart
from workbook.room.server.handlers import BoardHandler, Handler, LearnersHandler, Route

SECONDS_FOR_A_REVIEW = 20
SECONDS_FOR_A_TABLE = 300
NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{1,20})?")
TABLES = {"csv": from_the_store.table_as_csv, "html": from_the_store.table_as_html}


@cache
def katas() -> Katas:
    return Katas(installed_course())


def _number(handler: Handler, name: str, default: str = "") -> float:
    written = handler.get_query_argument(name, default)
    if not NUMBER.fullmatch(written):
        raise Refusal("bad_request", refusals.NOT_UNDERSTOOD)
    return float(written)


def _write(handler: Handler, subtype: str, content: str | bytes) -> None:
    handler.set_header("Content-Type", f"text/{subtype}; charset=utf-8")
    handler.write(content)


class Board(BoardHandler):
    def get(self) -> None:
        self.write(board_page(self.room.view(), katas()))


class BoardsStyle(BoardHandler):
    def get(self) -> None:
        _write(self, "css", assets.stylesheet("table.css", "board.css", "rows.css"))


class BoardsScript(BoardHandler):
    def get(self, name: str) -> None:
        _write(self, "javascript", assets.script(name))


class Changes(BoardHandler):
    def get(self) -> None:
        seen = Seen(int(_number(self, "version", "0")), _number(self, "at", "0"))
        self.write(changes(self.room.view(), seen, katas()))


class Review(BoardHandler):
    async def get(self) -> None:
        learner = int(_number(self, "row"))
        number = int(_number(self, "run"))
        try:
            markup = await self._review(learner, self.get_query_argument("kata"), number)
        except Refusal as refusal:
            markup = f"<p>{text(str(refusal))}</p>"
        self.write({"html": markup})

    async def _review(self, learner: int, kata: str, number: int) -> str:
        store = self.room.store
        their_katas = list(store.counts(self.room.row(learner).id))
        arguments = (store.folder, learner, kata, number, their_katas)
        return await run_apart(SECONDS_FOR_A_REVIEW, from_the_store.review, *arguments)


class Table(BoardHandler):
    async def get(self, kind: str) -> None:
        table = await run_apart(SECONDS_FOR_A_TABLE, TABLES[kind], self.room.store.folder)
        self.set_header("Content-Disposition", f'attachment; filename="class.{kind}"')
        _write(self, kind, table)


class Rename(BoardHandler):
    def act(self, fields: object, **_: str) -> dict[str, Any] | None:
        match fields:
            case {"row": int(learner), "name": str(name)}:
                self.room.rename(learner, name)
                return {}
        return None


class Remove(BoardHandler):
    def act(self, fields: object, **_: str) -> dict[str, Any] | None:
        match fields:
            case {"row": int(learner)}:
                self.room.remove(learner)
                return {}
        return None


class LowerHand(BoardHandler):
    def act(self, fields: object, **_: str) -> dict[str, Any] | None:
        match fields:
            case {"row": int(learner)}:
                self.room.lower_hand(learner)
                return {}
        return None


class Close(BoardHandler):
    def act(self, fields: object, **_: str) -> dict[str, Any] | None:
        match fields:
            case {"closed": bool(is_closed)}:
                self.room.set_closed(is_closed)
                return {}
        return None


class Invite(BoardHandler):
    def act(self, fields: object, **_: str) -> dict[str, Any] | None:
        match fields:
            case {"kata": str(kata)} if kata == "" or kata in katas().by_name:
                self.room.invite(kata)
                return {}
        return None


class Projector(LearnersHandler):
    def get(self) -> None:
        if self.request.path.endswith("/"):
            self.redirect("../projector")  # its links start from there
        else:
            self.write(projector_page(self.room.view(), katas()))


class ProjectorsStyle(LearnersHandler):
    def get(self) -> None:
        _write(self, "css", assets.stylesheet("projector.css"))


class ProjectorsScript(LearnersHandler):
    def get(self) -> None:
        _write(self, "javascript", assets.script("projector.js"))


class Progress(LearnersHandler):
    def get(self) -> None:
        self.write({"html": progress_html(self.room.view(), katas())})


BOARD_ROUTES: list[Route] = [
    ("", Board),
    (r"board\.css", BoardsStyle),
    (r"(?P<name>(?:table|live|actions)\.js)", BoardsScript),
    ("changes", Changes),
    ("review", Review),
    (r"table\.(?P<kind>csv|html)", Table),
    ("rename", Rename),
    ("remove", Remove),
    ("lower-hand", LowerHand),
    ("close", Close),
    ("invite", Invite),
]
LEARNERS_ROUTES: list[Route] = [
    ("projector/?", Projector),
    (r"projector/projector\.css", ProjectorsStyle),
    (r"projector/projector\.js", ProjectorsScript),
    ("projector/progress", Progress),
]
