"""Makes up what a board shows. Times are in minutes before NOW."""

from html.parser import HTMLParser

from tests.workbooks import COURSE
from workbook.room.board.katas import Katas
from workbook.room.rows import Latest, Light, Row, View

NOW = 1_800_000_000.0
ADDRESS = "http://192.168.1.20:8000/bcdfg-hjkmn/"
KATAS = Katas(COURSE)
HOSTILE = "<img src=x onerror=alert(1)>\"'</script>"


def ago(minutes):
    return NOW - 60 * minutes


def kata_name(number):
    return COURSE.katas[number - 1].name


def a_red(minutes_ago=0, *, red_for=0, kata=4, test="test_one_step", message=None, **facts):
    """`red_for` is the minutes that had gone without green, at this run."""
    if message is None:
        message = ["expected 1", "but got  0"]
    return Latest(kata_name(kata), ago(minutes_ago), False, 60 * red_for, test, message, **facts)


def a_green(minutes_ago=0, *, kata=4):
    return Latest(kata_name(kata), ago(minutes_ago), True, 0, "", [])


def lights_of(letters, *, every=1, ending=0, kata=4):
    lights = []
    for number, letter in enumerate(letters, start=1):
        minutes_ago = ending + every * (len(letters) - number)
        lights.append(Light(kata_name(kata), number, ago(minutes_ago), letter))
    return lights


def a_row(name="Sam", latest=None, *, id=1, version=1, **facts):
    return Row(id, name, ago(60), latest, version=version, **facts)


def rows_with(*latests):
    return [a_row(f"Pair {id}", latest, id=id) for id, latest in enumerate(latests, start=1)]


def a_view(rows=(), *, now=NOW, version=1, **facts):
    return View(rows, now, version, ADDRESS, **facts)


class Parsed(HTMLParser):
    """The words of some markup, and its tags with their attributes."""

    def __init__(self, markup):
        super().__init__()
        self.tags = []
        self._words = []
        self.feed(markup)

    @property
    def words(self):
        return " ".join(self._words)

    def values_of(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]

    def has(self, wanted_tag):
        return any(tag == wanted_tag for tag, _ in self.tags)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self._words += data.split()
