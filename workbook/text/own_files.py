"""What the page says when a learner adds, renames or deletes a file."""

RENAMED = "Renamed {} to {}."
DELETED = "Deleted {}."
WRONG_NAME = (
    "Give a name such as test_parts.py: letters, digits and _, and then a dot and an ending."
)
TAKEN = "This kata has a file called {} already. Give another name."
CAME_WITH_THE_KATA = "{} came with the kata, so it has to stay."
