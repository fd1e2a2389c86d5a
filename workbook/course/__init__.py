"""What the folders say: katas, suites, bugs and alternatives, and a clean copy."""
