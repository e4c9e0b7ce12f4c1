"""How a reader moves between pages, tabs, languages and modes."""

from lessons import catalog
from lessons.kit.lesson import slug_of
from scripts.walking.reader import Reader
from scripts.walking.screens import folder_of, seen
from scripts.walking.stage import pause

PAGES = [folder for folder in catalog.PAGES if folder != "your_data"]


def language(reader: Reader) -> None:
    for _ in range(reader.dice.choice([1, 1, 2, 3])):
        now = reader.query.get("lang", reader.language)
        reader.language = "zh" if now == "en" else "en"
        reader.say(f"switch to {reader.language}")
        reader.page.locator('.rl-toolbar [data-name="language"]').click()
        reader.expect_link(lang=reader.language)
    reader.arrive()


def present(reader: Reader) -> None:
    if presenting := "present" in reader.query:
        reader.say("Esc")
        reader.page.keyboard.press("Escape")
    else:
        reader.say("Present")
        reader.page.locator('.rl-toolbar [data-name="present"]').click()
    reader.expect_link(present=None if presenting else "1")


def clicker(reader: Reader) -> None:
    if not reader.server.running or reader.folder not in catalog.FOLDERS:
        return
    if "present" not in reader.query:
        present(reader)
    reader.page.evaluate("document.activeElement.closest('textarea')?.blur()")
    steady_screen(reader)
    before, key = reader.link, reader.dice.choice(["PageDown", "PageDown", "PageUp"])
    for _ in range(reader.dice.randint(1, 3)):
        reader.say(key)
        reader.page.keyboard.press(key)
    reader.until(lambda: ["the clicker did nothing"] if reader.link == before else [])
    reader.check()
    # Presses that waited for a new page are taken on a timer, which this one follows.
    reader.page.evaluate("new Promise((later) => setTimeout(later, 50))")
    reader.check()


def menu(reader: Reader, folder: str | None = None) -> None:
    if not reader.server.running:  # Streamlit greys out its menu
        return onwards(reader)
    if "present" in reader.query:
        present(reader)
    chapters = [each for each in (*catalog.CHAPTERS.values(), catalog.PRACTICE) if len(each) > 1]
    folder, modes = folder or reader.dice.choice(PAGES), reader.query.get("lang")
    reader.say(f"menu: {folder}")
    link = reader.page.locator('[data-testid="stTopNavLink"]:visible').first
    if folder != "home":
        for index in (i for i, chapter in enumerate(chapters) if folder in chapter):
            reader.page.locator('[data-testid="stTopNavSection"]:visible').nth(index).click()
        link = reader.page.locator(f'[data-testid^="stTopNav"][href$="/{slug_of(folder)}"]:visible')
    link.click()
    reader.expect_link(folder=folder, **({"lang": modes} if modes else {}))
    reader.arrive()


def onwards(reader: Reader) -> None:
    link = reader.page.locator(f"{reader.dice.choice(['.rl-next', '.rl-previous'])}:visible")
    if link.count() and (folder := folder_of(link.get_attribute("href") or "")) in PAGES:
        reader.say(f"follow the link to {folder}")
        link.click()
        reader.expect_link(folder=folder)
        reader.arrive()


def history(reader: Reader) -> None:
    """Only within one document, unless the server is there to give another."""
    by = reader.dice.choice([-1, -1, 1])
    entry = reader.page.evaluate(
        """by => {
            const entry = navigation.entries()[navigation.currentEntry.index + by];
            return entry && { url: entry.url, near: entry.sameDocument };
        }""",
        by,
    )
    if entry and (entry["near"] or reader.server.running):
        reader.say(f"{'Back' if by < 0 else 'Forward'} to {entry['url']}")
        reader.page.go_back() if by < 0 else reader.page.go_forward()
        reader.expect_link(folder=folder_of(entry["url"]))
        reader.arrive()


def steady_screen(reader: Reader) -> dict[str, object]:
    pause(reader)
    reader.page.evaluate("network.release([0])")
    reader.check()
    return {name: value for name, value in seen(reader.page).items() if name != "link"}


def reload(reader: Reader) -> None:
    if reader.server.running:
        before = steady_screen(reader)
        reader.say("reload")
        reader.page.reload()
        reader.expect_screen(**before)


def second_tab(reader: Reader) -> None:
    """A fresh tab shows what this one does. The walk goes on in either."""
    if not reader.server.running:
        return
    before = steady_screen(reader)
    if len(reader.tabs) > 1:
        reader.tabs.pop(0).close()
    reader.say("open the link in a second tab")
    reader.open_tab(reader.link)
    reader.expect_screen(**before)


def other_tab(reader: Reader) -> None:
    if len(reader.tabs) > 1 and reader.server.running:
        steady_screen(reader)
        reader.say("turn to the other tab")
        reader.tabs.reverse()
        reader.page.bring_to_front()
        reader.check()
