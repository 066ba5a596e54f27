"""The `quizgen` command: Django's management commands, with the product's own in front."""

import io
import os
import sys

from quizgen.types import UserError

HELP = """\
usage: quizgen COMMAND [options]

Turn stories, lectures and courseware into quiz questions.

In the browser
  serve           Start the web app and a worker

From the shell
  generate        Write questions about files
  answers         List the words that are worth asking about
  extract         Print a file's text as quizgen reads it
  convert         Write questions in another format, such as QTI for Canvas

Running a server
  worker          Start a worker, on this machine or another
  resetpassword   Print a link that sets a new password
  token           Print a token for the REST API
  backup          Write everything to one file
  restore         Read such a file into an empty database

Models
  benchmark       Measure quality or speed
  train           Train one of the small models again

`quizgen COMMAND --help` gives a command's options. `quizgen help` lists Django's commands too.\
"""

#: These need no settings, database or data folder, so Django is not set up for them.
STANDALONE = {
    "extract": "quizgen",
    "convert": "quizgen",
    "generate": "worker",
    "answers": "worker",
    "benchmark": "worker",
    "train": "worker",
}


def _run(argv: list[str]) -> None:
    from django.core import management

    if app := STANDALONE.get(argv[1]):
        command = management.load_command_class(app, argv[1])
        command.requires_system_checks = []
        command.run_from_argv(argv)
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizgen.settings")
        management.execute_from_command_line(argv)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(HELP)
        return
    if arguments == ["--version"]:
        from importlib.metadata import version

        print("quizgen", version("quizgen"))
        return
    try:
        _run(["quizgen", *arguments])
        sys.stdout.flush()
    except UserError as error:
        sys.exit(" ".join(str(error).splitlines()))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


if __name__ == "__main__":
    main()
