"""A course's objectives, templates and people, and one's own account."""

from playwright.sync_api import expect

from tests.conftest import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.press("Enter")


def confirm(page, name):
    press(page, name)
    page.get_by_role("dialog").get_by_role("button").last.press("Enter")


def test_from_objectives_to_a_filled_gap(visit, accessible, owner, course, source, scripted):
    page = visit(owner, "objectives", course.pk)
    expect(page.get_by_text("No objectives yet")).to_be_visible()
    page.get_by_label("Add objectives").fill("• List the seasons\n• Define osmosis\n• Describe")
    press(page, "Add to the list")
    expect(page.get_by_text("Added 3 objectives.")).to_be_visible()
    confirm(page, "Delete")
    expect(page.get_by_label("Move: Define osmosis")).to_be_focused()
    with page.expect_response("**/order/"):
        page.keyboard.press("End")
    press(page, "Edit")
    expect(page.get_by_label("Objective", exact=True)).to_be_focused()
    page.get_by_label("Objective", exact=True).fill("Describe what the fox did")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Edit").first).to_be_focused()
    assert [str(o) for o in course.objectives.all()] == [
        "Describe what the fox did",
        "Define osmosis",
    ]
    accessible(page)

    page.get_by_role("link", name="See coverage").press("Enter")
    press(page, "Check my texts")
    expect(page.get_by_text("Checking the objectives")).to_be_visible()
    scripted()
    press(page, "Write 3 questions from this text")
    expect(page.get_by_text("Writing questions")).to_be_visible()
    scripted()
    expect(page.get_by_role("link", name="What is point")).to_have_count(3)
    expect(page.get_by_text("None of your texts seems to teach this")).to_be_visible()
    accessible(page)


def test_learning_templates_and_switching_one_off(visit, accessible, owner, course, scripted):
    page = visit(owner, "question_templates", course.pk)
    past = b"Why do leaves fall?\nHow do bees find flowers?\n"
    page.get_by_label("A file of past questions").set_input_files(
        {"name": "past.txt", "mimeType": "text/plain", "buffer": past}
    )
    press(page, "Learn from the file")
    expect(page.get_by_text("Learning templates")).to_be_visible()
    scripted()
    expect(page.get_by_text("Learned 2 templates")).to_be_visible()
    page.get_by_label("Use", exact=True).first.press("Space")
    expect(page.get_by_text("Switched off for this course.")).to_be_visible()
    accessible(page)
    page.get_by_label("Switched off").press("Space")
    expect(page.locator(".patterns > li")).to_contain_text(["Why do leaves fall?"])
    expect(page.locator(".patterns > li")).to_have_count(1)


def test_people_and_ones_own_account(visit, accessible, owner, coteacher, rater, course):
    owner.is_superuser = True
    owner.save()
    page = visit(owner, "people", course.pk)
    confirm(page, "Remove rita")
    expect(page.get_by_text("rita is no longer in")).to_be_visible()
    page.get_by_label("Role of theo", exact=True).select_option("Rater")
    press(page, "Change role of theo")
    expect(page.get_by_text("theo’s role is now rater.")).to_be_visible()
    page.get_by_label("Who is it for?").fill("Sam")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Send them this link")).to_be_focused()
    accessible(page)

    page.get_by_role("link", name="Make them a reset link").press("Enter")
    page.get_by_label("Current password").fill(PASSWORD)
    for label in ("New password", "Type it again"):
        page.get_by_label(label).fill("a much better phrase")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your password is changed.")).to_be_visible()
    press(page, "Make a reset link")
    expect(page.get_by_label("Reset link for rita")).to_be_focused()
    page.get_by_label("What is the token for?").fill("Uploads")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your new token")).to_be_focused()
    accessible(page)
    confirm(page, "Revoke Uploads")
    expect(page.get_by_text("The token is revoked.")).to_be_visible()
    assert not owner.api_tokens.exists()
