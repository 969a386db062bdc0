"""A line diagram with reduced labels: keywords above a concept, documents below it."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from analyses.lattice.diagram.layout import Edge, lay_out
from kg.reporting import printable

_CHARACTER, _LINE, _GAP, _MARGIN, _RADIUS = 6.8, 14, 14, 20, 10
_LAYER_GAP = 64
_LINE_LENGTH, _MOST_LINES, _MOST_NAMES = 16, 5, 3


@dataclass(frozen=True)
class Node:
    support: int
    keywords: Sequence[str] = ()
    documents: Sequence[str] = ()
    tooltip: str = ""


def draw(nodes: Sequence[Node], edges: Sequence[Edge], caption: str) -> str:
    above = [_lines(node.keywords) for node in nodes]
    below = [_lines(node.documents) for node in nodes]
    widths = [
        max(_badge_width(node), *(len(line) * _CHARACTER for line in ["", *up, *down])) + _GAP
        for node, up, down in zip(nodes, above, below, strict=True)
    ]
    places = lay_out(widths, edges)
    breadth = max(x + width / 2 for (x, _), width in zip(places, widths, strict=True))
    width = max(breadth, len(caption) * _CHARACTER) + 2 * _MARGIN
    gap = max(_LAYER_GAP, breadth / 16)  # flat lines are hard to follow
    heights, y = [], _MARGIN + 2 * _LINE - gap
    for layer in range(max(layer for _, layer in places) + 1):
        within = [number for number, (_, its) in enumerate(places) if its == layer]
        y += gap + _LINE * max(len(above[number]) for number in within) + _RADIUS
        heights.append(y)
        y += _LINE * max(len(below[number]) for number in within) + _RADIUS
    points = [(x + (width - breadth) / 2, heights[layer]) for x, layer in places]
    path = "".join("M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*points[a], *points[b]) for a, b in edges)
    size = f"{width:.0f}", f"{y + _MARGIN:.0f}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
            f'viewBox="0 0 {" ".join(size)}" font-family="sans-serif" font-size="12" role="img">',
            f"<title>{_text(caption)}</title>",
            '<rect width="100%" height="100%" fill="#fff"/>',
            f'<text x="{_MARGIN}" y="{_MARGIN}" fill="#555">{_text(caption)}</text>',
            f'<path d="{path}" stroke="#aab4be" fill="none"/>',
            *map(_concept, nodes, points, above, below),
            "</svg>\n",
        ]
    )


def _concept(node: Node, point: tuple[float, float], above: list[str], below: list[str]) -> str:
    width = _badge_width(node)
    fill, ink = ("#1f5f99", "#fff") if node.keywords else ("#fff", "#1f5f99")
    first_above, first_below = -_RADIUS - 5 - _LINE * (len(above) - 1), _RADIUS + _LINE
    return (
        '<g transform="translate({:.0f} {:.0f})" text-anchor="middle">'.format(*point)
        + f"<title>{_text(node.tooltip)}</title>"
        + f'<rect x="{-width / 2:.0f}" y="{-_RADIUS}" width="{width:.0f}" height="{2 * _RADIUS}" '
        + f'rx="{_RADIUS}" fill="{fill}" stroke="#1f5f99"/>'
        + f'<text y="4" font-size="11" fill="{ink}">{node.support}</text>'
        + _label(above, first_above, 'fill="#12385c"')
        + _label(below, first_below, 'fill="#666" font-style="italic"')
        + "</g>"
    )


def _label(lines: list[str], top: float, look: str) -> str:
    halo = 'stroke="#fff" stroke-width="4" stroke-linejoin="round"'  # over the lines that cross it
    return "".join(
        f'<text y="{top + _LINE * number:.0f}" {layer}>{_text(line)}</text>'
        for layer in (f"{look} {halo}", look)
        for number, line in enumerate(lines)
    )


def _badge_width(node: Node) -> float:
    return max(2 * _RADIUS, len(str(node.support)) * _CHARACTER + 10)


def _lines(names: Sequence[str]) -> list[str]:
    more = f" +{len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    text = ", ".join(names[:_MOST_NAMES]) + more
    longest_word = min(max(map(len, text.split()), default=0), 2 * _LINE_LENGTH)
    length = max(_LINE_LENGTH, longest_word)
    return textwrap.wrap(text, length, max_lines=_MOST_LINES, placeholder="…")


def _text(text: str) -> str:
    return escape(printable(text))
