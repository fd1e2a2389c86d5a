"""The web server of `kata room`."""
