from playwright.sync_api import expect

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
