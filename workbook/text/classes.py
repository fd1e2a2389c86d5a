"""What `kata class` says. Most of these follow the path of a file or a folder."""

FOREIGN = "is not a hand-in, so it was not counted."
DAMAGED = "is damaged, so it was not counted. Ask for it again."
UNREADABLE = "could not be read: {}."
NO_WORK = "is a ZIP with no work of the katas in it. Ask for the ZIP that kata export makes."
EMPTY = "is empty."
MORE = "has {} more that could not be counted."
NOT_PLAIN = "is a link, or no plain file, so it was not read. To follow a link, give it as a PATH."
ODDLY_PACKED = "has a password, or an unusual compression. Unzip it, and give its folder."
TOO_NEW = "comes from a newer game-loop-katas, so it was not counted. Upgrade this one."
TOO_DEEP = "is nested too deep: the limit is {} ZIPs, or {} folders."
TOO_MANY_FILES = "has too many files: a ZIP's list of them may take {} MB. Unzip it first."
UNPACKS_TO_TOO_MUCH = (
    "was not read: a ZIP here unpacks to too much, over {} MB plus {} times its size. "
    "If you trust it, unzip it first."
)
TOO_MANY_ZIPS = "was not read: the ZIP that it is in holds too many others for its size."
TOO_BIG = "is too big, so it was not counted: a hand-in may have {}."
TOO_SLOW = "took over {} seconds to read, and was given up."
FATAL = "could not be read: {}"
CRASHED = "it ended the process that read it."
DAMAGED_MANIFEST = "is damaged, so the learner's name is not known. The work was counted."
DAMAGED_LINES = "has {} in its history that could not be read. The other runs were counted."
HANDED_IN_TWICE = "was not counted: {} handed in more than once, and the latest is {}"
SAME_NAME = 'is "{}" in the table, since another learner has the same name.'
NO_REVIEWS = "The HTML has the figures of {}, and no reviews: their history {}"

NOTHING_FOUND = (
    "No hand-in was found. Give kata class the ZIPs from kata export or from the page, "
    "workbooks, a folder or a ZIP of those, or a room's folder."
)
NOT_OUR_OUTPUT = "{} is there already, and is not as kata class wrote it. Replace it?"
NOT_A_FILE = "{} is not a plain file. Give the name of a file to write."
NO_SUCH_FOLDER = "There is no folder {} to write {} in."
ONE_FILE_FOR_BOTH = "--csv and --html need a file each."
READING = "Reading the hand-ins"
WROTE = "Wrote {}"

KEY = [
    "Under each kata's number: + done, - not done, . not begun. ? is not known.",
    "A learner's figures add up their katas, and ~ marks a sum with a gap.",
    "A kata's figures are medians. Test first counts cycles. Without green is the",
    "longest such time, in min:s. --csv FILE or --html FILE has every figure.",
]
AS_REPORTED = "This is what the computers of {} reported. Their code was not run."
