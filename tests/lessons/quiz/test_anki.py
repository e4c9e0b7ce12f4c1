import pytest
from anki.collection import Collection, ImportCsvRequest
from anki.lang import set_lang

from lessons.quiz.anki import anki_deck
from lessons.quiz.bank import bank
from lessons.recall.tasks import draw


@pytest.mark.parametrize(
    ("locale", "language", "kind", "deck", "worked"),
    [
        ("en_US", "en", "Basic", "Regularization Lab", "Worked answer"),
        ("zh_CN", "zh", "问答题", "正则化实验室", "解答"),
        ("zh_TW", "en", "基本型", "Regularization Lab", "Worked answer"),
    ],
)
def test_anki_imports_each_question_once_into_a_deck_of_its_own(
    tmp_path, locale, language, kind, deck, worked
):
    set_lang(locale)
    file, collection = tmp_path / "cards.txt", Collection(str(tmp_path / "collection.anki2"))
    file.write_text(anki_deck(language), "utf-8")
    cloze = next(model for model in collection.models.all() if model["type"])
    collection.models.set_current(cloze)  # what Anki would fall back on
    for _ in range(2):
        metadata = collection.get_csv_metadata(str(file), None)
        collection.import_csv(ImportCsvRequest(path=str(file), metadata=metadata))
    cards = [collection.get_card(card) for card in collection.find_cards("")]
    assert len(cards) == sum(not draw(question, 0).plot for _, question in bank().values())
    assert {(c.note_type()["name"], collection.decks.name(c.did)) for c in cards} == {(kind, deck)}
    sides = [card.note().fields for card in cards]
    assert all(front and worked in back and "$" not in front + back for front, back in sides)
    assert any(r"\(" in front for front, _ in sides)
    collection.close()
