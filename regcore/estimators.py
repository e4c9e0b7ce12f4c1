"""regcore as scikit-learn estimators. The parameters mean what they mean in `regcore.fit`."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regcore import Fit, Lasso, Penalty, cross_validate, fit, k_folds, time_folds
from regcore.arrays import Array
from regcore.selection.folds import Fold
from regcore.special import sigmoid

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.model_selection import BaseCrossValidator, check_cv
    from sklearn.utils.multiclass import check_classification_targets, type_of_target
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError('regcore.estimators needs scikit-learn: pip install ".[sklearn]"') from error


class _Linear(BaseEstimator):
    """`penalty=None` is the lasso. The whole result, with its certificate, is `fit_`."""

    def __init__(
        self,
        penalty: Penalty | None = None,
        lam: float = 0.01,
        *,
        intercept: bool = True,
        standardize: bool = False,
        penalty_factor: ArrayLike | None = None,
    ) -> None:
        self.penalty, self.lam, self.penalty_factor = penalty, lam, penalty_factor
        self.intercept, self.standardize = intercept, standardize

    def _checked(self, X: Any, y: Any, sample_weight: Any, **checks: bool) -> dict[str, Any]:
        """The arguments of a fit. Tables go on as they came, so that labels still pair up."""
        matrix, target = validate_data(self, X, y, dtype=np.float64, **checks)
        labelled = hasattr(X, "columns") and np.ndim(y) == 1
        return {
            "X": X if labelled else matrix,
            "y": y if labelled else target,
            "penalty": Lasso() if self.penalty is None else self.penalty,
            "sample_weight": sample_weight,
            "penalty_factor": self.penalty_factor,
            "intercept": self.intercept,
            "standardize": self.standardize,
        }

    def _keep(self, result: Fit) -> Self:
        self.fit_, self.coef_, self.intercept_ = result, result.coef.copy(), result.intercept
        return self

    def _scores(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False) @ self.coef_ + self.intercept_


class Regressor(RegressorMixin, _Linear):
    """Squared loss, at one λ."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        return self._keep(fit(lam=self.lam, **self._checked(X, y, sample_weight, y_numeric=True)))

    def predict(self, X: ArrayLike) -> Array:
        return self._scores(X)


class RegressorCV(Regressor):
    """Squared loss, at the λ that cross-validation chooses by `rule`: "min" or "1se".

    `cv` is a number of shuffled folds, a splitter or a list of folds. The result is `cv_`.
    """

    def __init__(
        self,
        penalty: Penalty | None = None,
        lams: ArrayLike | None = None,
        *,
        cv: Any = 5,
        rule: str = "min",
        intercept: bool = True,
        standardize: bool = False,
        penalty_factor: ArrayLike | None = None,
    ) -> None:
        self.penalty, self.lams, self.cv, self.rule = penalty, lams, cv, rule
        self.intercept, self.standardize = intercept, standardize
        self.penalty_factor = penalty_factor

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        if self.rule not in ("min", "1se"):
            raise ValueError(f'rule must be "min" or "1se", got {self.rule!r}')
        given = self._checked(X, y, sample_weight, y_numeric=True)
        if not isinstance(self.cv, int):
            folds = check_cv(self.cv).split(given["X"], given["y"], groups)
        elif (n := len(given["y"])) < self.cv:
            raise ValueError(f"cv={self.cv} folds need as many rows, got n_samples={n}")
        else:
            folds = k_folds(n, self.cv, groups=groups)
        self.cv_ = cross_validate(folds=folds, lams=self.lams, **given)
        self.lam_ = self.cv_.lam_min if self.rule == "min" else self.cv_.lam_1se
        return self._keep(fit(lam=self.lam_, **given))


class Classifier(ClassifierMixin, _Linear):
    """Logistic loss for two classes, at one λ."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        given = self._checked(X, y, sample_weight)
        check_classification_targets(given["y"])
        if (kind := type_of_target(given["y"], input_name="y")) != "binary":
            raise ValueError(f"Only binary classification is supported, but y is {kind}")
        self._keep(result := fit(lam=self.lam, loss="logistic", **given))
        self.classes_ = np.array(result.classes)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        return self._scores(X)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        second = self._scores(X) > 0
        return self.classes_[second.astype(np.intp)]

    def predict_proba(self, X: ArrayLike) -> Array:
        """A column for each of `classes_`."""
        return sigmoid(self._scores(X)[:, None] * [-1, 1])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class TimeFolds(BaseCrossValidator):
    """`regcore.time_folds` as a splitter.

    The rows' dates are `dates`, or else the `groups` of `split`. With neither, each row is a date.
    """

    __metadata_request__split = {"groups": True}  # noqa: RUF012

    def __init__(
        self,
        dates: ArrayLike | None = None,
        n_folds: int = 5,
        horizon: int = 1,
        test_size: int | None = None,
        window: int | None = None,
    ) -> None:
        self.dates, self.n_folds, self.horizon = dates, n_folds, horizon
        self.test_size, self.window = test_size, window

    def split(self, X: Any, y: Any = None, groups: ArrayLike | None = None) -> Iterator[Fold]:
        n, dates = np.shape(X)[0], groups if self.dates is None else self.dates
        dates = np.arange(n) if dates is None else dates
        if np.shape(dates) != (n,):
            raise ValueError(
                f"X has {n} rows but dates has the shape {np.shape(dates)}. Inside another "
                "split, pass the dates as groups, so that they are split with the rows"
            )
        return iter(time_folds(dates, self.n_folds, self.horizon, self.test_size, self.window))

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_folds

    def __repr__(self) -> str:
        return f"TimeFolds(n_folds={self.n_folds}, horizon={self.horizon})"
