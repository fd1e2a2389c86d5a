"""Your unit tests, of parts that you invent. They run only on your code, so any design is fine.

Which part do you wish you had? Write its first test here, as if it were there already.
"""
