"""Results as plotly figures, in the course's colours. λ grows to the right."""

import html
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from plotly import graph_objects as go

from regcore.arrays import Array

INK, MUTED, VALIDATION, BAR = "#1c1f27", "#686f7d", "#9c6200", "#0067a8"
SERIES = (
    *("#332288", "#796e0e", "#993d8a", "#1d7986", "#117733"),
    *("#b5445a", "#3f6fb5", "#8a5226", "#882255", "#55606e"),
)
MOST_BARS = 40


def lines(lams: Array, values: Array, names: Sequence[str], title: str) -> go.Figure:
    """A line for each column of `values`. The ten largest have a colour; all answer to hovering."""
    figure, place = _over_lam(lams, title)
    order, ranked = np.argsort(lams), np.argsort(-np.abs(values).sum(axis=0), kind="stable")
    colors = dict(zip(ranked.tolist(), SERIES, strict=False))
    figure.add_traces(
        [
            go.Scatter(
                x=place[order],
                y=values[order, j],
                customdata=lams[order],
                name=_plain(name),
                mode="lines" if len(lams) > 1 else "markers",
                line={"color": colors.get(j, MUTED), "width": 2 if j in colors else 0.7},
                showlegend=j in colors,
                hovertemplate="λ = %{customdata:.3g}: %{y:.4g}",
            )
            for j, name in enumerate(names)
        ]
    )
    return figure


def curve(
    lams: Array, mean: Array, se: Array, marked: Mapping[str, float], title: str
) -> go.Figure:
    figure, place = _over_lam(lams, title)
    order = np.argsort(lams)
    x, low, high = place[order], (mean - se)[order], (mean + se)[order]
    figure.add_scatter(
        x=x,
        y=mean[order],
        customdata=lams[order],
        name="validation error",
        mode="lines",
        line_color=VALIDATION,
        hovertemplate="λ = %{customdata:.3g}: %{y:.4g}",
    )
    band = {"fill": "toself", "fillcolor": VALIDATION, "opacity": 0.18, "hoverinfo": "skip"}
    outline = {"x": np.r_[x, x[::-1]], "y": np.r_[low, high[::-1]], "mode": "none"}
    figure.add_scatter(name="± one standard error", **outline, **band)
    for (name, lam), symbol in zip(marked.items(), ("circle", "diamond-open"), strict=False):
        at, marker = lams == lam, {"color": INK, "size": 11, "symbol": symbol}
        label = f"{name}, λ = {lam:.3g}"
        figure.add_scatter(x=place[at], y=mean[at], name=label, mode="markers", marker=marker)
    return figure


def bars(values: Array, names: Sequence[str], title: str) -> go.Figure:
    shown = np.sort(np.argsort(-np.abs(values), kind="stable")[:MOST_BARS])
    if len(shown) < len(values):
        title += f": the {len(shown)} largest of {len(values)}"
    labels, at = [_plain(names[j]) for j in shown], np.arange(len(shown))
    bar = go.Bar(x=values[shown], y=at, orientation="h", marker_color=BAR, hovertext=labels)
    y = {"autorange": "reversed", "tickvals": at, "ticktext": labels}
    height = 140 + 22 * len(shown)
    return _figure(xaxis={"title": title, "zeroline": True}, yaxis=y, height=height).add_trace(bar)


def _over_lam(lams: Array, title: str) -> tuple[go.Figure, Array]:
    """A log axis has no zero, so λ = 0 stands at its left end, and says so."""
    place = np.where(lams > 0, lams, np.min(lams[lams > 0], initial=1.0) / 3)
    figure = _figure(
        xaxis={"title": "λ", "type": "log", "exponentformat": "power"}, yaxis={"title": title}
    )
    if not lams.all():
        figure.add_annotation(
            x=np.log10(place.min()), y=1, yref="paper", text="λ = 0", showarrow=False
        )
    return figure, place


def _figure(**layout: Any) -> go.Figure:
    return go.Figure(
        layout={"template": "simple_white", "font_color": INK, "margin_t": 30, **layout}
    )


def _plain(name: str) -> str:
    """Plotly would render <b> and <a> in a column's name."""
    return html.escape(str(name), quote=False)
