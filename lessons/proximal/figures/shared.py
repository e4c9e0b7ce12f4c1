"""What the views draw alike."""

from typing import Any

from lessons.proximal.experiment import Settings

THIN: dict[str, Any] = {"color": "muted", "width": 1}


def color_of(settings: Settings) -> str:
    return settings.penalty if settings.penalty in ("lasso", "ridge") else "series0"
