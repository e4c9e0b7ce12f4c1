"""What a reader types."""

from scripts.walking import moving
from scripts.walking.reader import Reader

WORDS = ["λ grows ", "岭回归", "<b>&amp;", "two\nlines ", '"quoted" ']


def note(reader: Reader) -> None:
    """The cursor stays in the box, for whatever comes next."""
    if box := reader.pick('[data-testid="note"]'):
        reader.say(f"note {(words := reader.dice.choice(WORDS))!r}")
        box.press("Control+End")
        reader.page.keyboard.type(words)
        reader.kept["note"] = reader.kept.get("note", "") + words


def answer(reader: Reader) -> None:
    fields = '[data-testid="question"] :is(input, textarea):enabled:not([readonly])'
    if not reader.kept.get("marked") and (field := reader.pick(fields)):
        if field.get_attribute("type") == "radio":
            field.click()
            value = field.input_value()
        else:
            field.press("Control+a")
            reader.page.keyboard.type(value := str(reader.dice.randint(1, 99)))
        reader.say(f"answer {value}")
        reader.kept[f"answer {field.get_attribute('name')}"] = value


def hand_in(reader: Reader) -> None:
    answered = any(name.startswith("answer") for name in reader.kept)
    button = reader.pick('[name="check"], [name="hand_in"]')
    if button and answered and not reader.kept.get("marked"):
        reader.say("hand in")
        button.click()
        reader.kept["marked"] = True


def exam(reader: Reader) -> None:
    if reader.folder != "quiz":
        moving.menu(reader, "quiz")
    if mode := reader.pick('[data-choice="mode"][value="exam"]'):
        reader.say(f"sit paper {(paper := reader.dice.choice('123'))}")
        mode.click()
        reader.find('[data-choice="paper"]').select_option(paper)
        reader.expect_link(mode="exam", paper=paper)
        if reader.server.running:
            moving.steady_screen(reader)
        for _ in range(3):
            answer(reader)


def converter(reader: Reader) -> None:
    if field := reader.pick("rl-converter :is(input, select):enabled"):
        name = field.get_attribute("name") or ""
        if options := field.evaluate("node => [...node.options ?? []].map((o) => o.value)"):
            field.select_option(value := reader.dice.choice(options))
        else:
            field.press("Control+a")
            reader.page.keyboard.type(value := reader.dice.choice(["1", "0.25", "120"]))
        reader.say(f"converter {name} {value}")
        reader.expect_link(**{name: value})
