"""`kata site`: builds the static site. `page/` holds the page's own code."""
