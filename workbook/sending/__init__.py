"""The learner's side of a room: joining it, and sending it each run."""
