"""The picture for the docs. It has a ground of its own, so it reads on light and dark pages."""

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from .servers import SETUPS

_GROUND, _INK = "#fffaf0", "#231942"
_OURS, _DURABLE, _VOLATILE = "#e4572e", "#5e548e", "#c9c3d9"
_LEGEND = {
    _OURS: "Roshambo",
    _DURABLE: "A peer whose rooms survive its process",
    _VOLATILE: "A peer whose rooms die with it",
}


def draw(busy, hardware, path):
    """`busy` is that workload's series, by server."""
    ranked = sorted(busy, key=lambda server: busy[server]["rate"])
    figure = Figure(figsize=(8, 1.7 + 0.38 * len(ranked)), facecolor=_GROUND, layout="constrained")
    figure.get_layout_engine().set(w_pad=0.18, h_pad=0.1)
    axes = figure.add_subplot(facecolor=_GROUND)
    longest = max(series.spread("rate")[1] for series in busy.values())

    for row, server in enumerate(ranked):
        series = busy[server]
        least, most = series.spread("rate")
        axes.barh(row, series["rate"], height=0.68, color=_colour(SETUPS[server]))
        axes.plot([least, most], [row, row], color=_INK, linewidth=1.2)
        axes.text(most + longest * 0.015, row, f"{series['rate']:,.0f}", color=_INK, va="center")

    axes.set_yticks(range(len(ranked)), [busy[server].label for server in ranked])
    axes.set(xticks=[], xlim=(0, longest * 1.12))
    axes.tick_params(length=0, labelcolor=_INK, pad=8)
    axes.spines[:].set_visible(False)
    axes.set_xlabel(
        f"Medians; lines run from the slowest run to the fastest.\n{hardware.split(',')[0]}.",
        color=_DURABLE,
        fontsize=8.5,
        loc="left",
    )
    figure.suptitle(
        "Rounds a second on one core, Redis included, in 200 busy rooms", color=_INK, weight="bold"
    )
    figure.legend(
        handles=[Patch(color=colour, label=label) for colour, label in _LEGEND.items()],
        loc="outside lower center",
        ncols=len(_LEGEND),
        frameon=False,
        fontsize=9,
        labelcolor=_INK,
    )
    figure.savefig(path, dpi=160, metadata={"Software": None})


def _colour(setup):
    if not setup.peer:
        return _OURS
    return _DURABLE if setup.redis else _VOLATILE
