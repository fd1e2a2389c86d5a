"""`kata class`: from hand-ins to one table."""
