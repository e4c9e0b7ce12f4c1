"""Show a reader's work on the page: its progress, its failures and the widgets that edit it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from lessons.kit import Text
from lessons.your_data.wording import as_markdown, explain
from lessons.your_data.work import Stopped, Work
from regcore import ConvergenceWarning
from regcore.messages import Refusal
from regcore.study.validation import Progress

T = TypeVar("T")
QUESTIONS = ("horizon_needed", "order_needed")
UNNOTICED, TICK = 0.25, 0.1  # seconds


@dataclass(frozen=True)
class Desk:
    work: Work
    t: Text

    def result(self, name: str, inputs: Hashable, compute: Callable[[Progress], T]) -> T:
        """Computed once for these inputs. A longer wait shows its progress, and can be stopped."""
        job, place = self.work.job(name, inputs, compute), st.empty()
        if not job.done.wait(UNNOTICED):
            row = place.container(horizontal=True, vertical_alignment="bottom", key=f"wait-{name}")
            key, bar = f"progress.{name}", row.empty()
            row.button(self.t("progress.stop"), f"stop-{name}", on_click=self.work.stop)
            while not job.done.is_set():
                bar.progress(job.share, self.t(key if key in self.t else "progress.other"))
                job.done.wait(TICK)
            place.empty()
        return job.result()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """A failure ends the block with a message, and the page carries on."""
        try:
            yield
        except Stopped as stop:
            row = st.container(horizontal=True, vertical_alignment="center")
            row.info(self.t("progress.stopped"), icon=":material/pause:")
            row.button(self.t("progress.resume"), f"resume-{stop}", on_click=self.work.resume)
        except (ValueError, ConvergenceWarning) as error:
            key = error.note.key if isinstance(error, Refusal) else None
            show, icon = (st.info, "help") if key in QUESTIONS else (st.error, "error")
            show(as_markdown(explain(error, self.t)), icon=f":material/{icon}:")
            if key == "errors.server_full":
                st.button(self.t("progress.again"), on_click=self._try_again)

    def _try_again(self) -> None:
        for name in ("table", "design"):
            self.work.forget(name)

    def edit(self, name: str, value: Any, save: Callable[[Any], object] | None = None) -> Any:
        """A widget's keywords, so that it shows `value` and writes any change to the work.

        Streamlit forgets a widget that leaves the page, so the widget itself holds nothing.
        """
        key = f"{name}-{self.t.language}-{self.work.token}"
        st.session_state[key] = value

        def changed() -> None:
            self.work.resume()
            if save is None:
                self.work.chosen[name] = st.session_state[key]
            else:
                save(st.session_state[key])

        return {"key": key, "on_change": changed}
