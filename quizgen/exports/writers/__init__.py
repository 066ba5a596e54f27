"""One module for each format, named as in `FORMATS`.

Each has `write(quiz) -> bytes`. Unless the format is the project's own, it also has
`fit(question, note) -> Question`, and `write` is given only questions that came out of `fit`:
complete, printable, and with their identifier as `id`.
"""
