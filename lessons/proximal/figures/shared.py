"""What the views draw alike."""

from typing import Any

THIN: dict[str, Any] = {"color": "muted", "width": 1}


def color_of(penalty: str) -> str:
    return penalty if penalty in ("lasso", "ridge") else "series0"
