from playwright.sync_api import expect

expect.set_options(timeout=60_000)

WYTTENBACH, MARCHAND, ALDRIDGE, DAHLGAARD = "10482", "10517", "10533", "10561"  # clients of the demo
SIZES = {"desk": (1280, 800), "tablet": (810, 1080), "phone": (390, 844)}


def sign_in(page, address, username, password):
    page.goto(address)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "sign-in" not in url)


def select(page, words):
    link = page.locator("#queue nav a", has_text=words)
    link.click()
    expect(link).to_have_attribute("aria-current", "true")
    page.wait_for_timeout(400)  # an answer straight after another is taken for a double press


def say(page, text, shown=None):
    """`shown` is what the chat keeps of it, if that is not the text itself."""
    page.get_by_label("Note or question").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".said").last).to_contain_text(shown or text[:12])
    return page.locator(".reply").last
