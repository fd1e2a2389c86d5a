"""The katas that you edit, and the test doubles that they share."""
