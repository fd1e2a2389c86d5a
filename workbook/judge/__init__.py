"""Check, grade and trace, as decisions on outcomes."""
