"""The reference solutions, the finished loop and the sample game."""
