"""The stored data. `COURSE` on a model is the path by which `services.access` scopes its rows."""

from courses.models.jobs import Job, Worker
from courses.models.people import ApiToken, Course, Invitation, Membership, Role
from courses.models.questions import LearnedTemplate, Question, Quiz, QuizItem, Revision
from courses.models.ratings import SCALES, Comparison, Rating, Study, StudyItem
from courses.models.sources import Coverage, Objective, Source, SourceContent, SuggestedAnswer

__all__ = [
    "SCALES",
    "ApiToken",
    "Comparison",
    "Course",
    "Coverage",
    "Invitation",
    "Job",
    "LearnedTemplate",
    "Membership",
    "Objective",
    "Question",
    "Quiz",
    "QuizItem",
    "Rating",
    "Revision",
    "Role",
    "Source",
    "SourceContent",
    "Study",
    "StudyItem",
    "SuggestedAnswer",
    "Worker",
]
