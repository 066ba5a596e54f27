"""Where teachers take a quiz: the format that each place reads, and how to import it there."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Destination:
    label: str
    format: str
    steps: tuple[str, ...]


DESTINATIONS: dict[str, Destination] = {
    "canvas": Destination(
        "Canvas",
        "qti12",
        (
            "In your course, open Settings, then Import Course Content.",
            "Choose the content type “QTI .zip file”, and pick the zip without unpacking it.",
            "To update an earlier import, tick “Overwrite assessment content with matching IDs”.",
            "Select Import. The quiz appears under Quizzes, unpublished.",
        ),
    ),
    "moodle": Destination(
        "Moodle",
        "moodle",
        (
            "In your course, open the question bank and choose Import.",
            "Choose “Moodle XML format”, add the file and select Import.",
            "In a quiz, choose Add, then “from question bank”, and pick the category that has "
            "this quiz’s name.",
        ),
    ),
    "brightspace": Destination(
        "Brightspace (D2L)",
        "brightspace",
        (
            "In your course, open Quizzes, then Question Library.",
            "Choose Import, then “Upload a File”, pick the file and select Import All.",
            "In a quiz, choose Add Existing, then “Browse Question Library”.",
        ),
    ),
    "blackboard": Destination(
        "Blackboard",
        "blackboard",
        (
            "Create a test, or open one.",
            "Select the plus sign, then “Upload questions from file” (in Original, “Upload "
            "Questions”), and pick the file.",
            "Set each question’s points: the file cannot carry them.",
        ),
    ),
    "schoology": Destination(
        "Schoology",
        "qti21",
        (
            "Open Resources and choose Import from its menu.",
            "Choose QTI where it is offered, and pick the zip without unpacking it.",
            "Check the imported questions, then add them to an assessment in your course.",
        ),
    ),
    "kahoot": Destination(
        "Kahoot",
        "kahoot",
        (
            "Create a kahoot and select Add question.",
            "Choose Import, then “Import spreadsheet”.",
            "Upload the file and select Add questions.",
        ),
    ),
    "qti21": Destination(
        "Another system (QTI 2.1)",
        "qti21",
        (
            "Open the system’s question or item bank and choose Import.",
            "Choose QTI 2.1, and pick the zip without unpacking it.",
            "Preview one question of each type before you give the quiz.",
        ),
    ),
    "gift": Destination(
        "Another system (GIFT)",
        "gift",
        (
            "Open the system’s question bank and choose Import.",
            "Choose GIFT, and pick the file.",
            "Add the questions to a quiz and set their points: the file cannot carry them.",
        ),
    ),
    "word": Destination(
        "Paper (Word)",
        "docx",
        (
            "Open the file in Word, LibreOffice or Google Docs.",
            "Print the pages before “Answer key” for students.",
            "Keep the answer key, which starts on a page of its own; delete it before you share "
            "the file.",
        ),
    ),
    "spreadsheet": Destination(
        "Spreadsheet (CSV)",
        "csv",
        (
            "Open the file in Excel, LibreOffice or Google Sheets.",
            "Edit the questions, and leave the id column as it is.",
            "Save as CSV UTF-8. Import, in the question bank, brings your changes back.",
        ),
    ),
    "jsonl": Destination(
        "Your own script (JSON Lines)",
        "jsonl",
        (
            "Read the file as UTF-8: each line is one question, as a JSON object.",
            "If you change the questions, leave each “id” as it is.",
            "Choose Import in the question bank to bring your changes back.",
        ),
    ),
}
