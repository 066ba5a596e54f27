"""Reads one large file for a worker: its bytes on standard input, JSON on standard output."""

import json
import sys

from quizgen.readers import read
from quizgen.types import UserError

if __name__ == "__main__":
    try:
        reply = read(sys.stdin.buffer.read(), sys.argv[1]).to_dict()
    except UserError as error:
        reply = {"error": str(error)}
    json.dump(reply, sys.stdout)
