"""Small pictures and marquee lettering, drawn two pixels to a character."""

from rich.style import Style
from rich.text import Text

Pixels = dict[tuple[int, int], str]
"""The colour at each x and y. The rest is the terminal's background."""

_ALPHABET = "ABCDEGIKLMNOPRSTUW- "
_ROWS = """
.##. ###. .### ###. #### .### ### #..# #... #...# #..# .##. ###. ###. .### ##### #..# #...# ... .
#..# #..# #... #..# #... #... .#. #.#. #... ##.## ##.# #..# #..# #..# #... ..#.. #..# #...# ... .
#### ###. #... #..# ###. #.## .#. ##.. #... #.#.# #.## #..# ###. ###. .##. ..#.. #..# #.#.# ### .
#..# #..# #... #..# #... #..# .#. #.#. #... #...# #..# #..# #... #.#. ...# ..#.. #..# ##.## ... .
#..# ###. .### ###. #### .### ### #..# #### #...# #..# .##. #... #..# ###. ..#.. .##. #...# ... .
"""
_GLYPHS = dict(
    zip(_ALPHABET, zip(*map(str.split, _ROWS.strip().splitlines()), strict=True), strict=True)
)


def lettering(words: str, colours: tuple[str, ...], width: int) -> Text:
    """Return words three lines high, or as plain text if they lack a letter or the room."""
    words = words.upper()
    if set(words) <= _GLYPHS.keys():
        pixels, left = Pixels(), 0
        for n, letter in enumerate(words):
            for y, row in enumerate(_GLYPHS[letter], 1):
                lit = [(left + x, y) for x, dot in enumerate(row) if dot == "#"]
                pixels |= dict.fromkeys(lit, colours[n % len(colours)])
            left += len(row) + 1
        if left <= width:
            return picture(pixels, left - 1, 6)
    return Text(f"\n{words}\n", Style(color=colours[0], bold=True))


def disc(x: int, y: int, radius: float, colour: str) -> Pixels:
    """Return a disc whose centre is the corner above and left of pixel (x, y)."""
    span = range(-int(radius) - 1, int(radius) + 1)
    return {
        (x + across, y + down): colour
        for across in span
        for down in span
        if (across + 0.5) ** 2 + (down + 0.5) ** 2 <= radius**2
    }


def picture(pixels: Pixels, width: int, height: int) -> Text:
    text = Text(no_wrap=True, overflow="crop")
    for y in range(0, height, 2):
        text.append("\n" if y else "")
        for x in range(width):
            upper, lower = pixels.get((x, y)), pixels.get((x, y + 1))
            if upper and lower:
                text.append(*(("█", upper) if upper == lower else ("▀", f"{upper} on {lower}")))
            else:
                text.append("▀" if upper else "▄" if lower else " ", upper or lower)
    return text
