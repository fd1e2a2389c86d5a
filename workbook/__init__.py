"""The pytest plugin and the `kata` command. docs/design.md has the map."""
