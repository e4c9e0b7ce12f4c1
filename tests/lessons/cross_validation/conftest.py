import pytest

from lessons.cross_validation.experiment import study


@pytest.fixture(scope="package")
def studies():
    return [study(seed) for seed in range(100)]
