"""What a room says when it does not do what was asked."""

from workbook.sending.protocol import MOST_NAME_CHARACTERS, Reason

STATUSES: dict[Reason, int] = {
    "bad_request": 400,
    "unknown": 401,
    "removed": 403,
    "closed": 403,
    "no_such_room": 404,
    "busy": 429,
    "full": 507,
}

NO_SUCH_ROOM = "There is no room at this address. Check each letter of it with your facilitator."
HALF_AN_ADDRESS = "That is only the start of the address. Ask your facilitator for all of it."
NO_SUCH_PAGE = "This room has no such page."
NO_SUCH_ROW = "That row is no longer in the room."
UNKNOWN = "This room does not know you. Join it again."
REMOVED = "The facilitator has removed you from this room."
CLOSED = "This room is closed to newcomers. Ask your facilitator to open it."
BUSY = "That is more than the room takes at once. Try again in a moment."
NO_PLACE = "This room is full: it takes {} learners."
NO_SPACE_FOR_YOU = "The room has stored as much of your work as it takes from one learner."
NO_SPACE = "The room has reached its limit of {:g} GB, and takes no more runs. Start a new room."
CANNOT_STORE = (
    "The room cannot store anything: {}. Runs wait on the learners' computers until it can."
)
NOT_UNDERSTOOD = "The room could not read that request."
TOO_BIG = "That request is bigger than the room takes."
FROM_ELSEWHERE = "The room takes no request from a page of another site."
BAD_NAME = f"Give a name of 1 to {MOST_NAME_CHARACTERS} characters."
BROKEN = "The room could not answer that."


class Refusal(Exception):
    """Its message is a sentence for whoever asked."""

    def __init__(self, reason: Reason, sentence: str, status: int | None = None) -> None:
        super().__init__(sentence)
        self.reason = reason
        self.status = status or STATUSES[reason]
