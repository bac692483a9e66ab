"""Compiler flags for poolproof's own code. They are per target so that they never reach a user's."""

WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Werror"]
