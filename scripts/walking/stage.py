"""What a reader does on a stage. Each act checks that it was not ignored."""

from playwright.sync_api import ElementHandle, expect

from lessons import catalog
from lessons.kit.controls import token
from scripts.walking.reader import Fault, Reader
from scripts.walking.screens import differences


def expect_settings(reader: Reader, query: dict[str, str]) -> None:
    lab = catalog.lab(reader.folder)
    wanted = {c.name: query[c.name] for c in lab.controls if c.name in query}

    def faults() -> list[str]:
        settings = lab.settings(lab.linked(reader.query))
        return differences(wanted, {name: token(getattr(settings, name)) for name in wanted})

    reader.until(faults)


def close_more(reader: Reader) -> None:
    if (more := reader.find(".rl-more[open] summary")).count():
        more.click()


def story(reader: Reader) -> None:
    if button := reader.pick('.rl-dots button, .rl-retell, [data-focus="explore"]'):
        reader.say(f"story: {(name := button.get_attribute('data-focus'))}")
        button.click()
        expect(reader.page.locator(".rl-telling")).to_have_count(int(name != "explore"))


def scene(reader: Reader) -> None:
    if (explore := reader.find('[data-focus="explore"]')).count():
        explore.click()
    if count := (buttons := reader.find(".rl-scene")).count():
        lab, index = catalog.lab(reader.folder), reader.dice.randrange(count)
        reader.say(f"scene {list(lab.scenes)[index]}")
        buttons.nth(index).click()
        expect(buttons.nth(index)).to_have_attribute(
            "aria-pressed", "true", timeout=1000 * reader.patience
        )
        reader.expect_link(predict=None)


def control(reader: Reader) -> None:
    if reader.dice.random() < 0.4 and (more := reader.pick(".rl-more summary")):
        more.click()
    within = ".rl-more[open]" if reader.find(".rl-more[open]").count() else ".rl-settings"
    if chosen := reader.pick(f"{within} :is(button:enabled, select, input)"):
        name, _, value = (chosen.get_attribute("data-focus") or "").partition("=")
        if options := chosen.evaluate("node => [...node.options ?? []].map((o) => o.value)"):
            chosen.select_option(value := reader.dice.choice(options))
        else:
            if chosen.get_attribute("type") == "checkbox":
                value = "0" if chosen.is_checked() else "1"
            chosen.click()
        reader.say(f"control {name} {value}")
        expect_settings(reader, {name: value} if value else {})
    close_more(reader)


def predict(reader: Reader) -> None:
    if option := reader.pick(".rl-veil button"):
        reader.say(f"answer the prediction: {option.inner_text()[:4]!r}")
        option.click()
        reader.expect_screen(veiled=False, verdict=True)
    elif button := reader.pick(".rl-predict"):
        reader.say("predict")
        button.click()
        reader.expect_link(predict="1")


def reset(reader: Reader) -> None:
    if button := reader.pick('.rl-scenes [data-focus="reset"]'):
        reader.say("reset")
        button.click()
        reader.expect_link(**{c.name: None for c in catalog.lab(reader.folder).controls})


def drag(reader: Reader) -> None:
    """Replies that were held back arrive in the middle of it."""
    if target := reader.pick('rl-lab :is([type="range"], svg[data-drag])'):
        stops = [round(reader.dice.uniform(0.05, 0.95), 2) for _ in range(3)]
        reader.say(f"drag {target.evaluate('node => node.name ?? `a plot`')} through {stops}")
        _drag(reader, target.element_handle(), stops)


def _drag(reader: Reader, target: ElementHandle, stops: list[float]) -> None:
    box = target.evaluate(
        "node => (node.scrollIntoView({block: 'center'}), node.getBoundingClientRect().toJSON())"
    )
    mouse = reader.page.mouse
    first, middle, last = [
        (box["x"] + share * box["width"], box["y"] + (0.3 + 0.4 * share) * box["height"])
        for share in stops
    ]
    mouse.move(*first)
    mouse.down()
    mouse.move(*middle, steps=2)
    release(reader)
    if reader.server.running:
        reader.page.wait_for_selector('rl-lab[aria-busy="false"]')
    mouse.move(*last, steps=2)
    mouse.up()
    # A slider that is still there has followed the pointer, to within a notch and its own knob.
    astray = """(node, x) => {
        const { left, width } = node.getBoundingClientRect();
        const at = Math.max(0, Math.min(1, (x - left) / width)), max = Number(node.max);
        return node.isConnected && Math.abs(node.value / max - at) > 1 / max + 12 / width;
    }"""
    if target.evaluate(astray, last[0]):
        raise Fault("the slider did not follow the pointer")


def release(reader: Reader) -> None:
    order = [reader.dice.random() for _ in range(5)]
    reader.page.evaluate("order => network.release(order)", order)


def play(reader: Reader) -> None:
    """It plays on through the rest of the step."""
    if button := reader.pick(".rl-transport button"):
        reader.say(f"press {button.get_attribute('aria-label')}")
        button.click()
        reader.page.wait_for_timeout(reader.dice.choice([0, 300]))


def pause(reader: Reader) -> None:
    """In one go, or Play could end by itself just before the click, and start again."""
    reader.page.evaluate(
        """() => [...document.querySelectorAll('rl-lab .rl-transport button')]
            .find((button) => button.title === button.closest('rl-lab').given.text.pause)
            ?.click()"""
    )
