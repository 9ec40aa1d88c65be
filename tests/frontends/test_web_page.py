"""The page, in Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from arcaded.simulation.players import simulate
from tests.frontends.support import AWKWARD_NAMES, needs
from tests.support import DEADLINE_S, fast_daemon

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="10"/>'


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=DEADLINE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=needs("chromium"))


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


@pytest.fixture
def url(cabinet, start, folder):
    return start("web", "--port", 0, "--artwork", folder).lines(1)[0]


def test_names_simulated_play_with_nothing_from_elsewhere(page, start, folder):
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    with fast_daemon(folder / "live.sock", simulate("tetris", 1200)) as play:
        play()
        url = start("web", "--port", 0, "--socket", folder / "live.sock").lines(1)[0]
        page.goto(url)
        expect(page.get_by_role("heading", level=1)).to_have_text("Tetris")
        expect(page.locator("#totals .name").first).to_have_text("Tetris")
    assert {request[: len(url)] for request in requests} == {url}
    assert complaints == []


def test_scores_move_between_changes(page, url, cabinet):
    page.goto(url)
    for confidence in 0.5, 0.75:
        cabinet.show("pacman", confidence)
        score = page.locator("#scores li", has_text="Pac-Man").locator(".value")
        expect(score).to_have_text(f"{confidence:.0%}")


def test_lists_recent_plays_and_time_by_game(page, url, cabinet):
    page.goto(url)
    for word, after_s in ("tetris", 0), ("pacman", 65), ("tetris", 3720), ("idle", 10):
        cabinet.show(word, after_s=after_s)
    expect(page.locator("#title")).to_have_text("Press start")
    expect(page.locator("#plays .name")).to_have_text(["Tetris", "Pac-Man", "Tetris"])
    expect(page.locator("#plays .value")).to_have_text(["0:10", "1h 02", "1:05"])
    expect(page.locator("#totals .note")).to_have_text(["1 play", "2 plays"])
    expect(page.locator("#totals .value")).to_have_text(["1h 02", "1:15"])


def test_names_stay_text(page, url, cabinet):
    page.goto(url)
    for name in [*AWKWARD_NAMES, "constructor", "__proto__"]:
        cabinet.show(name)
        expect(page.locator("#title")).to_have_text(name)
        expect(page.locator("#plays .name").first).to_have_text(name)
        expect(page.locator("#scores .name", has_text=name)).to_have_count(1)
        assert page.locator("img").count() == 1


def test_recovers_from_restarts_of_the_daemon_and_of_the_server(page, cabinet, start):
    web = start("web", "--port", 0)
    url, title = web.lines(1)[0], page.locator("#title")
    page.goto(url)
    expect(title).to_have_text("Press start")
    cabinet.stop()
    expect(title).to_have_text("No signal")
    cabinet.start()
    cabinet.show("arkanoid")
    expect(title).to_have_text("Arkanoid")
    web.kill()
    expect(title).to_have_text("No signal")
    start("web", "--port", urlsplit(url).port)
    expect(title).to_have_text("Arkanoid")


def test_the_marquee_shows_artwork_when_there_is_some_and_lettering_otherwise(
    page, url, cabinet, folder
):
    (folder / "mk.svg").write_text(PICTURE)
    (folder / "A&B #1?.svg").write_text(PICTURE)
    (folder / "tetris.png").write_text("damaged")
    page.goto(url + "marquee")
    for game, title, pictured in [
        ("mortal_kombat", "Mortal Kombat", True),
        ("pacman", "Pac-Man", False),
        ("A&B #1?", "A&B #1?", True),
        ("tetris", "Tetris", False),
    ]:
        cabinet.show(game)
        expect(page.locator("#title")).to_have_text(title)
        page.evaluate("artwork.decode().catch(() => null)")
        expect(page.locator("#artwork")).to_be_visible(visible=pictured)
    expect(page.locator("main")).to_be_hidden()


@pytest.mark.parametrize(
    ("path", "width", "height"), [("marquee", 1920, 360), ("", 800, 480), ("", 360, 740)]
)
def test_the_longest_names_fit_the_screen(page, url, cabinet, path, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(url + path)
    for name in "W" * 100, "A " * 49 + "A", "魔" * 100, "魔":
        cabinet.show(name)
        expect(page.locator("#title")).to_have_text(name)
        frame = page.locator("#marquee").bounding_box()
        title = page.locator("#title > :last-child").bounding_box()
        for start, size in ("x", "width"), ("y", "height"):
            assert frame[start] <= title[start] <= frame[start] + frame[size] - title[size]
        assert page.evaluate("document.documentElement.scrollWidth") == width
        if width > height:
            assert page.evaluate("document.documentElement.scrollHeight") == height
