"""The front end for a facilitator or a lecturer: the room, its board, and the table of a class."""
