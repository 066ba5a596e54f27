"""The editor's questions: editing, reviewing, and what happens when saving fails."""

from playwright.sync_api import expect

from courses.models import Question, Rating
from courses.services import questions


def field(card, name):
    return card.get_by_role("textbox", name=name, exact=True)


def saved(card):
    card.focus()
    expect(card.locator(".saved")).to_have_text("Saved")
    return Question.objects.get(pk=card.get_attribute("data-id")).wording


def choose(card, item):
    card.get_by_text("Change", exact=True).click()
    card.get_by_role("button", name=item).click()


def test_every_type_is_edited_in_place(visit, accessible, owner, source, make_question):
    make_question(type="multiple_choice", options=["the miller", "the fox", "Mia"])
    make_question("Match them.", "", type="matching", pairs=[("fox", "stole"), ("Mia", "found")])
    make_question("The miller stole the key.", "True", type="true_false")
    make_question("The _____ stole the key.", "fox", type="cloze")
    make_question("Why was the miller sad?", "He could not open his mill.", type="open")
    make_question(attribute="character", explicitness="explicit")
    page = visit(owner, "editor", source.pk)
    choice, matching, statement, cloze, essay, short = page.get_by_role("article").all()

    choice.get_by_role("button", name="Remove option 1").click()
    choice.get_by_role("button", name="Add an option").click()
    page.keyboard.type("the crow")
    choice.get_by_label("Option 3 is right").check()
    assert (saved(choice).options, saved(choice).answer) == (
        ["the fox", "Mia", "the crow"],
        "the crow",
    )
    accessible(page)

    matching.get_by_role("button", name="Add a pair").click()
    field(matching, "Pair 3, left").fill("miller")
    field(matching, "Pair 3, right").fill("wept")
    assert saved(matching).pairs == [["fox", "stole"], ["Mia", "found"], ["miller", "wept"]]
    statement.get_by_label("False").check()
    assert saved(statement).answer == "False"
    cloze.get_by_text("Feedback and details").click()
    field(cloze, "Also accept").fill("vixen\nred fox")
    field(cloze, "Feedback").fill("See line 1.")
    assert (saved(cloze).accepted, saved(cloze).feedback) == (["vixen", "red fox"], "See line 1.")
    field(essay, "Answer").fill("</textarea> a<b & “c”")
    assert saved(essay).answer == "</textarea> a<b & “c”"

    field(short, "Question").fill("Who took it?")
    expect(short.locator(".saved")).to_have_text("Saved")
    expect(field(short, "Question")).to_be_focused()
    page.reload()
    expect(field(short, "Question")).to_have_value("Who took it?")
    expect(field(essay, "Answer")).to_have_value("</textarea> a<b & “c”")


def test_an_edit_that_is_not_saved_says_so_and_is_kept(visit, owner, source, question):
    page = visit(owner, "editor", source.pk)
    card = page.get_by_role("article")
    field(card, "Answer").fill("")
    card.focus()
    expect(card.get_by_role("alert")).to_have_text("Not saved. The question has no answer.")
    expect(page.get_by_text("1 question not saved")).to_be_visible()
    card.get_by_role("button", name="Undo").click()
    expect(field(card, "Answer")).to_have_value("the fox")

    page.context.set_offline(True)
    field(card, "Answer").fill("a fox")
    card.focus()
    expect(card.get_by_role("alert")).to_contain_text("The server cannot be reached")
    page.context.set_offline(False)
    assert saved(card).answer == "a fox"

    field(card, "Answer").fill("Mr Fox")
    page.get_by_role("link", name="Year 4 reading").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Year 4 reading")
    assert Question.objects.get().wording.answer == "Mr Fox"


def test_two_teachers_get_a_conflict_and_lose_nothing(
    visit, accessible, owner, coteacher, source, question
):
    page = visit(owner, "editor", source.pk)
    card = page.get_by_role("article")

    def collide(theirs, mine):
        field(card, "Question").focus()
        question.refresh_from_db()
        questions.question_edit(question, user=coteacher, version=question.version, text=theirs)
        field(card, "Question").fill(mine)
        card.focus()
        expect(card.get_by_role("alert")).to_contain_text(theirs)
        expect(field(card, "Question")).to_have_value(mine)

    collide("Theo's?", "Olive's?")
    accessible(page)
    card.get_by_role("button", name="Save mine instead").click()
    assert saved(card).text == "Olive's?"
    collide("Theo's again?", "Olive's again?")
    card.get_by_role("button", name="Use that one").click()
    expect(field(card, "Question")).to_have_value("Theo's again?")

    choose(card, "History")
    expect(card.locator(".offer .lines")).to_have_text(
        ["Theo's again?", "Olive's?", "Theo's?", "Who stole the key?"]
    )
    card.get_by_role("button", name="Go back to this").last.click()
    expect(field(card, "Question")).to_have_value("Who stole the key?")


def test_the_models_offers(visit, accessible, owner, source, question, finish):
    page = visit(owner, "editor", source.pk)
    card = page.get_by_role("article").first
    choose(card, "Other wordings")
    finish(page)
    expect(card.get_by_role("button", name="Use this")).to_have_count(2)
    accessible(page)
    card.get_by_role("button", name="Use this").last.click()
    expect(field(card, "Question")).to_have_value("Now Who stole the key?")

    choose(card, "Change type")
    card.get_by_role("button", name="Multiple choice").click()
    finish(page)
    expect(field(card, "Option 2")).to_have_value("the miller")
    choose(card, "Other distractors")
    finish(page)
    expect(field(card, "Option 2")).to_have_value("the crow")

    choose(card, "Change type")
    card.get_by_role("button", name="Open question").click()
    finish(page)
    expect(card).to_contain_text("It cannot be asked that way.")
    card.get_by_role("button", name="Change it by hand").click()
    expect(field(card, "Answer")).to_have_value("the fox")
    assert saved(card).type == "open"

    choose(card, "More like this")
    finish(page)
    expect(page.get_by_role("article")).to_have_count(4)


def test_a_review_by_keyboard(visit, owner, source, make_question):
    first, second, third = (make_question(f"Question {number}?") for number in range(3))
    aside = make_question("Who?", rejected="It does not stand alone.")
    page = visit(owner, "editor", source.pk)
    cards = page.get_by_role("article")
    cards.first.focus()
    for key in ("4", "k", "d", "Enter", "!", "Escape", "k"):
        page.keyboard.press(key)
    expect(page.get_by_label("Kept 2")).to_be_attached()
    expect(page.get_by_label("Discarded 1")).to_be_attached()
    for key in ("ArrowUp", "u"):
        page.keyboard.press(key)
    expect(page.get_by_label("To review 1")).to_be_attached()

    page.get_by_label("Set aside 1").check()
    expect(cards).to_contain_text(["Set aside: It does not stand alone."])
    cards.get_by_role("button", name="Restore").press("Enter")
    expect(cards.get_by_role("button", name="Keep")).to_be_focused()

    assert [(one, one.status, one.wording.text) for one in Question.objects.all()] == [
        (first, "kept", "Question 0?"),
        (second, "new", "Question 1?"),
        (third, "kept", "Question 2?!"),
        (aside, "new", "Who?"),
    ]
    assert list(Rating.objects.values_list("revision", "overall")) == [(first.current_id, 4)]


def test_a_question_from_scratch_is_rated_and_labelled(visit, accessible, owner, course):
    page = visit(owner, "question_new", course.pk)
    field(page, "Question").fill("Which is a mammal?")
    field(page, "Answer").fill("a whale")
    page.get_by_label("Type").select_option("multiple_choice")
    expect(field(page, "Option 1")).to_have_value("a whale")
    page.get_by_role("button", name="Add the question").click()
    expect(page.get_by_text("needs at least two options")).to_be_visible()
    accessible(page)
    field(page, "Option 2").fill("a shark")
    page.get_by_role("button", name="Add the question").click()

    card = page.get_by_role("article")
    card.get_by_role("button", name="5 of 5 stars").click()
    expect(card.get_by_role("button", name="5 of 5 stars", pressed=True)).to_be_visible()
    field(card, "Question").fill("Which of these is a mammal?")
    assert saved(card).options == ["a whale", "a shark"]
    expect(card.get_by_role("button", name="stars", pressed=True)).to_have_count(0)
    choose(card, "Labels and objective")
    card.get_by_label("Finding the answer").select_option("implicit")
    card.get_by_role("button", name="Save labels").click()
    expect(card.locator(".tags")).to_contain_text("Read between the lines")
