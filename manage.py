#!/usr/bin/env python
"""The same command line as `quizgen`, for use in a checkout."""

from quizgen.__main__ import main

if __name__ == "__main__":
    main()
