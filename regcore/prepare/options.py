"""The keywords that every fitting call takes, and their one set of defaults."""

from dataclasses import dataclass, fields
from typing import TypedDict

from regcore.prepare.checking import as_count, as_positive

LOSSES = ("squared", "logistic")
SOLVERS = ("auto", "cd", "ista", "fista", "admm")


class Keywords(TypedDict, total=False):
    loss: str
    intercept: bool
    standardize: bool
    tol: float
    max_iter: int
    solver: str


@dataclass(frozen=True)
class Options:
    loss: str = "squared"
    intercept: bool = True
    standardize: bool = False
    tol: float = 1e-9
    max_iter: int = 10_000
    solver: str = "auto"

    @classmethod
    def of(cls, keywords: Keywords) -> "Options":
        if unknown := keywords.keys() - Keywords.__optional_keys__:
            known = ", ".join(field.name for field in fields(cls))
            raise TypeError(f"unknown keyword {min(unknown)!r}; the fitting options are {known}")
        return cls(**keywords)

    def __post_init__(self) -> None:
        if self.loss not in LOSSES:
            raise ValueError(f"loss must be one of {LOSSES}, got {self.loss!r}")
        if self.solver not in SOLVERS:
            raise ValueError(f"solver must be one of {SOLVERS}, got {self.solver!r}")
        for name in ("intercept", "standardize"):
            if getattr(self, name) not in (True, False):
                raise ValueError(f"{name} must be True or False, got {getattr(self, name)!r}")
        as_positive(self.tol, "tol")
        as_count(self.max_iter, "max_iter")


def squared_loss_options(keywords: Keywords) -> Options:
    options = Options.of(keywords)
    if options.loss != "squared":
        raise ValueError('loss must be "squared" to fit from blocks: log-loss needs the rows')
    return options
