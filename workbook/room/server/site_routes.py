"""Serves the site that learners work in, from the room's folder."""

import mimetypes
from pathlib import Path

import tornado.web

from workbook.room import refusals
from workbook.room.board.pages import no_site_page
from workbook.room.refusals import Refusal
from workbook.room.server.handlers import Handler, LearnersHandler, Route

SITE = "site"
PAGE = "index.html"
TYPES = mimetypes.MimeTypes()  # Python's own, since those in the Windows registry may be wrong


def has_a_site(folder: Path) -> bool:
    return (folder / SITE / PAGE).is_file()


class OfTheSite(LearnersHandler):
    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'")  # it runs Python


class Page(OfTheSite):
    def head(self) -> None:
        """An open page asks this, to learn whether a reload would work."""

    def get(self) -> None:
        folder = self.room.store.folder
        code = self.room.settings.code
        if not self.request.path.removesuffix(PAGE).endswith(f"/{code}/"):
            self.redirect(f"../{code}/")  # a browser keeps work for each spelling apart
        elif has_a_site(folder):
            page = (folder / SITE / PAGE).read_bytes()
            self.write(page.replace(b'<html lang="en">', b'<html lang="en" data-room>', 1))
        else:
            self.write(no_site_page(self.room.learners_address))


class File(OfTheSite, tornado.web.StaticFileHandler):
    def initialize(self) -> None:  # type: ignore[override]
        super().initialize(str(self.room.store.folder.resolve() / SITE))

    def get_content_type(self) -> str:
        content_type, _ = TYPES.guess_type(self.path)
        return content_type or "application/octet-stream"


class AddTheSlash(Handler):
    """Its answer is the same for a right address as for a wrong one."""

    def has_the_right_address(self) -> bool:
        return True

    def get(self) -> None:
        self.redirect(f"./{self.request.path.rpartition('/')[2]}/")


class Elsewhere(Handler):
    def has_the_right_address(self) -> bool:
        return True

    def admit(self) -> None:
        raise Refusal("no_such_room", refusals.HALF_AN_ADDRESS)


ROUTES: list[Route] = [(r"(?:index\.html)?", Page), ("(?P<path>.+)", File)]
