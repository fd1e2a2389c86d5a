"""The `kata` command. Imports that only some commands need wait until those commands run."""
