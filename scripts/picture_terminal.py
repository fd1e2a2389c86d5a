"""Makes docs/images/terminal.png from the real watcher: python -m scripts.picture_terminal"""

import subprocess
import tempfile
import time
from pathlib import Path

from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import copy_course
from workbook.text.shell import SCRIPTS, quoted

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "terminal.png"
COLUMNS, ROWS = 80, 23
FONT_PIXELS, ROW_PIXELS, MARGIN_PIXELS = 22, 28, 26
KATA = 5


def capture() -> str:
    """What tmux shows for kata 5's starter, with the katas before it solved."""
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str) -> str:
            return subprocess.check_output(command, cwd=folder, encoding="utf-8")

        copy_course(Path(folder))
        for kata in Catalogue.read(Path(folder)).katas[: KATA - 1]:
            kata.learner_file.write_text(kata.solution.text or "", encoding="utf-8")
        run(str(SCRIPTS / "kata"), "list")
        tmux = ("tmux", "-S", f"{folder}/tmux")
        watch = quoted(str(SCRIPTS / "kata"), "watch", str(KATA))
        run(*tmux, "new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), watch)
        try:
            for _ in range(100):
                time.sleep(0.2)
                if "RED" in (screen := run(*tmux, "capture-pane", "-p", "-e")):
                    return screen
            raise SystemExit(f"The watcher gave no verdict:\n{screen}")
        finally:
            run(*tmux, "kill-server")


def paint(screen: str) -> Image.Image:
    regular, bold = (
        ImageFont.truetype(font_manager.findfont(f"DejaVu Sans Mono:weight={weight}"), FONT_PIXELS)
        for weight in ("normal", "bold")
    )
    column_pixels = regular.getlength("x")
    size = int(COLUMNS * column_pixels) + 2 * MARGIN_PIXELS, ROWS * ROW_PIXELS + 2 * MARGIN_PIXELS
    image, console = Image.new("RGB", size, MONOKAI.background_color), Console()
    for row, line in enumerate(Text.from_ansi(screen).split("\n")):
        for column, letter in enumerate(line.plain):
            style = line.get_style_at_offset(console, column)
            colour = style.color.get_truecolor(MONOKAI) if style.color else MONOKAI.foreground_color
            place = MARGIN_PIXELS + column * column_pixels, MARGIN_PIXELS + row * ROW_PIXELS
            ImageDraw.Draw(image).text(place, letter, colour, bold if style.bold else regular)
    return image


if __name__ == "__main__":
    paint(capture()).save(PICTURE, optimize=True)
