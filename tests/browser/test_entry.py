from playwright.sync_api import expect

from courses.services import people
from tests.conftest import PASSWORD


def test_signing_in_and_out(visit, accessible, owner, course):
    page = visit(None, "course", course.pk)
    page.get_by_label("User name").fill("olive")
    page.get_by_label("Password").fill("a wrong guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    accessible(page)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Year 4 reading")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")


def test_an_invitation_is_accepted_once(visit, accessible, course):
    link = people.invitation_create(course, role="teacher")
    page = visit(None, link)
    accessible(page)
    page.get_by_label("User name").fill("nina")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Type it again").fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()
    expect(page.get_by_text("Welcome to Year 4 reading.")).to_be_visible()
    page.goto(link)
    expect(page.get_by_role("heading")).to_have_text("This link no longer works")
