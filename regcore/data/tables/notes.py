"""What the reader has to say: notes on a table it read, errors on one it could not."""

from collections.abc import Hashable

from regcore.messages import Message, Refusal


def note(key: str, **fields: object) -> Message:
    return Message("regcore.data.tables", key, fields)


class TableError(Refusal):
    """The file cannot be read; `note` names the cause or the limit."""

    # Set if the fault lies in one sheet of a workbook, so that another can be tried.
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


class Ambiguous(TableError):
    """The file has two readings. Read it again with `option` set to one of the `choices`."""

    def __init__(
        self, note: Message, option: str, choices: tuple[tuple[Hashable, Message], ...]
    ) -> None:
        super().__init__(note)
        self.args = (note, option, choices)
        self.option, self.choices = option, choices
