"""How much `kata class` reads. Past a limit, one file is refused and the others carry on."""

MOST_NESTED_ZIPS = 5  # a platform's ZIP, zipped again, of zipped exports has four
MOST_DEPTH = 20  # folders and ZIPs, below a PATH
MOST_LISTING_MB = 16  # a ZIP's list of files. That is about 100,000, and a .venv has 25,000

# What may be unpacked from a ZIP, with all the ZIPs in it. A history shrinks to about a 30th.
FREE_MB = 250
FREE_MB_IN_A_ZIP = 20  # less, since a small ZIP can hold hundreds of others
MOST_TIMES_ITS_SIZE = 100
FREE_ZIPS = 20
BYTES_FOR_ONE_MORE_ZIP = 100
# Many tiny files take time too, so these count as bytes unpacked.
BYTES_FOR_A_LISTED_FILE = 1_000
BYTES_FOR_A_GLANCE = 10_000

# In one hand-in. Its history may be as big as learner/archive.py allows.
MOST_CODE_MB = 5
MOST_KATAS = 100
MOST_LINES = 50_000  # a day of eight hours, with a save every 30 seconds, has 960
MOST_LINE_BYTES = 1_000_000  # a longer line counts as damaged
SECONDS_FOR_A_HAND_IN = 20  # a usual one takes a tenth of a second
SECONDS_FOR_A_ROOM = 300


class Refused(Exception):
    """The message says why, and follows the path of what was refused."""
