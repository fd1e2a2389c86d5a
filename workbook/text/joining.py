"""What `kata join` and `kata hand` say."""

from workbook.text import in_a_room
from workbook.text.calls import Line
from workbook.text.failures import counted
from workbook.text.in_a_room import Standing
from workbook.text.shell import command

EXAMPLE = "The learners' address looks like 192.168.1.5:8000/bcdfg-hjkmn"
NO_ADDRESS = f'"{{}}" is not an address. {EXAMPLE}'
HALF_AN_ADDRESS = f'"{{}}" is only a part of an address. {EXAMPLE}'
THE_BOARD = "That is the address of the facilitator's board. Join with the learners' address."
NO_ANSWER = "No room answers at {}: check the address, and that you are on the room's network."
NO_ROOM_THERE = "What answers at {} is not a room: check the address with your facilitator."
NO_HTTPS = "{} does not answer securely. If your facilitator's address begins http://, type that."
BAD_CERTIFICATE = "This computer does not trust the certificate of {} ({}): tell your facilitator."
REDIRECTED = "{} leads on to {}, so nothing was sent there. If that is your room, join with it."
NOT_JOINED = "You have not joined."

WHAT_IS_SENT = (
    "Once you join, each run's verdict, failure and kata files go to your facilitator, "
    "until you leave."
)
PLAIN_HTTP = "This address is plain HTTP, so others on the network could read them."
ASK_FOR_A_NAME = "Your name, or your pair's"
NO_NAME = "Nobody gave a name, so you have not joined. Add --name NAME."
ONE_AT_A_TIME = "Give only one of ADDRESS, --leave and --dismiss."
NAME_NEEDS_AN_ADDRESS = "--name goes with the room's ADDRESS."
IN_THE_ROOM = "You are in the room at {} as {}."
NOTHING_WAITS = "No run waits to be sent."
PASSED_OVER = "The room could not read {}. Its workbook may be of another release."
LEFT = "You have left the room at {}. Nothing more is sent to it."
LEFT_UNHEARD = "The room did not answer, so its board may still show you as there."
NEVER_ARRIVED = "{} did not reach it. Your own history is whole."
HAND_IS_DOWN = "Your hand is down."
STAYING = "You stay where you are."


def in_no_room() -> str:
    return (
        f"You are in no room, and nothing is sent. To join one: {command('kata', 'join')} ADDRESS"
    )


def joined(address: str, name: str) -> list[Line]:
    return [
        IN_THE_ROOM.format(address, name),
        f"To ask for help: {command('kata', 'hand')}",
        _how_to_leave(),
    ]


def left(address: str, runs_lost: int, *, was_heard: bool) -> list[Line]:
    lines: list[Line] = [LEFT.format(address)]
    if runs_lost:
        lines.append(NEVER_ARRIVED.format(counted(runs_lost, "run")))
    if not was_heard:
        lines.append(LEFT_UNHEARD)
    return lines


def where_one_stands(address: str, standing: Standing) -> list[Line]:
    if standing.is_removed:
        return [in_a_room.REMOVED, f"To hide this: {command('kata', 'join', '--leave')}"]
    lines: list[Line] = [IN_THE_ROOM.format(address, standing.name)]
    if standing.runs_waiting:
        lines.append(in_a_room.runs_wait(standing.runs_waiting))
    else:
        lines.append(NOTHING_WAITS)
    if standing.is_full:
        lines.append(in_a_room.OLDEST_ARE_DROPPED)
    if standing.trouble:
        lines.append(standing.trouble)
    if standing.passed_over:
        lines.append(PASSED_OVER.format(counted(standing.passed_over, "run")))
    if standing.hand:
        lines.append(hand_is_up())
    if standing.invited_to:
        lines += in_a_room.invitation(standing)
        lines.append(f"To stay where you are: {command('kata', 'join', '--dismiss')}")
    return [*lines, _how_to_leave()]


def hand_is_up() -> str:
    return f"{in_a_room.HAND_IS_UP} To lower it: {command('kata', 'hand', '--down')}"


def hand_moved(standing: Standing) -> list[Line]:
    lines: list[Line] = [hand_is_up() if standing.hand else HAND_IS_DOWN]
    if standing.is_late:
        lines.append(f"{in_a_room.NOT_ANSWERING} Your facilitator sees this only once it does.")
    return lines


def _how_to_leave() -> str:
    return f"To leave: {command('kata', 'join', '--leave')}"
