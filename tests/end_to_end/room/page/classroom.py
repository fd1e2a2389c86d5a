"""What a learner does in a page that a room serves, and what the room has got."""

from tests.browsers import Learner
from tests.end_to_end.page.samples import eventually
from tests.rooms import request

FIRST_KATA = "k01_run_until_stopped"
FRESH_START = "# the next test begins"
SEND = "**/room/send"
LOSE_AN_ANSWER = """(words) => {
    const send = fetch;
    fetch = async (address, options) => {
        const response = await send(address, options);
        if (!options?.body?.includes(words)) return response;
        fetch = send;
        throw new TypeError("Failed to fetch");
    };
}"""


class RoomLearner(Learner):
    def __init__(self, context, address):
        super().__init__(context, address, starts=False)
        self.page.wait_for_selector("main:not([hidden])")

    def ask_to_join(self, name):
        if self.page.is_visible("#workbook"):
            self.press("Join the room")
        self.page.fill("#your-name", name)
        self.press("Join")

    def join(self, name):
        self.ask_to_join(name)
        self.wait_for("#open-room", "In the room")

    def leave(self):
        self.page.click("#open-room")
        self.press("Leave the room")
        return self.wait_for("#alarm", "You have left")

    def save_each(self, *texts):
        for text in texts:
            self.save(text)

    def wait_for(self, selector, words):
        """Gives all the text there."""
        found = self.page.locator(selector, has_text=words)
        found.wait_for()
        return found.inner_text()

    def ask_for_news(self):
        """Without waiting for the next poll."""
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def take_in_the_news(self):
        """The page has shown one answer by the time that it gets the next."""
        for _ in range(2):
            with self.page.expect_response(SEND):
                self.ask_for_news()

    def lose_the_answer_to(self, words):
        """The next request with these words arrives, but the page does not hear so."""
        self.page.evaluate(LOSE_AN_ANSWER, words)

    def until(self, is_true):
        """Playwright serves a test's routes only while it is being called."""

        def look():
            self.page.evaluate("0")
            return is_true()

        return eventually(look)


def joined(laptop, address, name="Sam"):
    learner = RoomLearner(laptop, address)
    learner.join(name)
    return learner


def all_code_sent(room):
    """What was in the first kata's loop at each of Sam's runs."""
    return [run.files["game_loop.py"] for run in room.runs("Sam", FIRST_KATA)]


def code_sent(room):
    """Since the starter, or since the last fresh start."""
    texts = all_code_sent(room)[1:]
    while FRESH_START in texts:
        del texts[0]
    return texts


def wait_for_the_code(learner, room, last):
    learner.until(lambda: last in code_sent(room))
    return code_sent(room)


def requests_to_the_room(laptop):
    """A list that grows."""
    made = []

    def note(request):
        if "/room/" in request.url:
            made.append(request)

    laptop.on("request", note)
    return made


def on_the_board(room, action, **fields):
    assert request(f"{room.board}{action}", fields).status == 200
