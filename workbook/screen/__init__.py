"""What the learner reads. Only `views` and `display` use rich, which is slow to import."""
