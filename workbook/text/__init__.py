"""What a learner reads, as plain lines: no terminal, and no pytest."""
