"""Who may use each route. `test_routes` fails on a route that is not listed here.

`allow(who, row, names)`: `row` is the model whose id the address takes, by its name in
`tests.world.fill`. A name such as "POST api:job-list" holds for that method alone.
"""

from dataclasses import dataclass, field

OWNERS = frozenset({"owner"})
TEACHERS = OWNERS | {"coteacher"}
MEMBERS = TEACHERS | {"rater"}
SIGNED_IN = MEMBERS | {"outsider"}
EVERYONE = SIGNED_IN | {"anonymous"}


@dataclass
class Rule:
    who: frozenset
    row: str | None
    #: What to send beside the usual fields. "{question}" stands for that row's id.
    send: dict = field(default_factory=dict)


ROUTES = {}


def allow(who, row, names, **send):
    for name in names.split(", "):
        assert name not in ROUTES, name
        ROUTES[name] = Rule(who, row, send)


# The API
allow(EVERYONE, None, "health")
allow(SIGNED_IN, None, "api:docs, api:schema, api:course-list, api:apitoken-list")
allow(SIGNED_IN, "apitoken", "api:apitoken-detail")
allow(MEMBERS, "course", "GET api:course-detail")
allow(OWNERS, "course", "api:course-detail")
allow(TEACHERS, "course", "api:course-download, api:course-coverage")
allow(TEACHERS, "source", "api:source-detail, api:source-text, api:source-original")
allow(TEACHERS, "source", "api:source-answers")
allow(TEACHERS, "objective", "api:objective-detail")
allow(TEACHERS, "job", "api:job-detail, api:job-cancel, api:job-retry")
allow(TEACHERS, "question", "api:question-detail, api:question-history, api:question-undo")
allow(TEACHERS, "question", "api:question-reword, api:question-redistract, api:question-more")
allow(TEACHERS, "question", "api:question-retype", type="cloze")
allow(TEACHERS, "quiz", "api:quiz-detail, api:quiz-balance")
allow(TEACHERS, "rating", "GET api:rating-detail")
allow(OWNERS, "rating", "api:rating-detail")  # The owner gave it.
for row in ("course", "source", "quiz"):
    allow(TEACHERS, row, f"api:{row}-export, api:{row}-losses")
for row in ("source", "objective", "job", "question", "quiz", "rating"):
    allow(SIGNED_IN, None, f"GET api:{row}-list")
    allow(TEACHERS, None, f"POST api:{row}-list")

# Getting in
allow(EVERYONE, None, "login, join, password_reset_confirm")
allow(SIGNED_IN, None, "logout")

# Courses, texts and the editor
allow(SIGNED_IN, None, "home, sample, course_create, question_fields")
allow(MEMBERS, "course", "course")
allow(OWNERS, "course", "course_rename, course_delete")
allow(TEACHERS, "course", "course_sample, source_upload, source_paste, question_new")
allow(TEACHERS, "source", "source_update, source_delete, source_original")
allow(TEACHERS, "source", "editor, editor_state, editor_cards, editor_generate")
allow(TEACHERS, "source", "editor_objectives, editor_answers")
allow(TEACHERS, "job", "job, job_cancel, job_retry")
allow(TEACHERS, "question", "question, question_card, question_save, question_history")
allow(TEACHERS, "question", "question_keep, question_discard, question_restore, question_labels")
allow(TEACHERS, "question", "question_undo, question_revert, question_rate")
allow(TEACHERS, "question", "question_reword, question_redistract, question_retype")
allow(TEACHERS, "question", "question_types, question_more, question_offers, question_accept")

# The bank, quizzes and exports
allow(TEACHERS, "course", "bank, bank_import, quizzes, quiz_create, course_download")
allow(TEACHERS, "course", "bank_bulk", do="add_to_quiz")
allow(TEACHERS, "source", "source_quiz, source_print")
allow(TEACHERS, "quiz", "quiz, quiz_rename, quiz_delete, quiz_preview, quiz_print")
allow(TEACHERS, "quiz", "quiz_reorder", order="{quizitem}")
allow(TEACHERS, "quiz", "quiz_points, quiz_remove", item="{quizitem}", points=2)
for row in ("course", "source", "quiz"):
    allow(TEACHERS, row, f"{row}_export, {row}_file", to="canvas")

# Objectives and question templates
allow(TEACHERS, "course", "objectives, objectives_add, objectives_import, coverage, coverage_check")
allow(TEACHERS, "course", "objectives_reorder", order="{objective}")
allow(TEACHERS, "objective", "objective, objective_delete, objective_write")
allow(TEACHERS, "course", "question_templates, templates_learn, template_switch", pattern="Who?")
allow(TEACHERS, "learnedtemplate", "learnedtemplate_delete")

# People and accounts
allow(TEACHERS, "course", "people")
allow(MEMBERS, "course", "course_leave")
allow(OWNERS, "course", "course_invite")
allow(OWNERS, "invitation", "invitation_revoke")
allow(OWNERS, "membership", "membership_role, membership_remove", role="owner")
allow(SIGNED_IN, None, "account, token_create")
allow(SIGNED_IN, None, "password_link", user="{user}")  # All but the administrator are told no.
allow(SIGNED_IN, "apitoken", "apitoken_revoke")

# Ratings and blind studies
allow(TEACHERS, "revision", "rating_form", adopt=1)
allow(TEACHERS, "course", "results, course_ratings")
allow(MEMBERS, "course", "studies")
allow(OWNERS, "course", "study_new", mode="rate", wording="{revision}")
allow(OWNERS, "study", "study_open, study_delete, study_judge")
allow(TEACHERS, "study", "study, study_results, study_ratings, study_choices")
allow(MEMBERS, "study", "study_task, study_answer", n=1)
