"""What goes to a test run and what comes back, and the runner that uses a process."""
