"""Draws one frame of the demo. It fits 80 by 24, and leaves things out in less."""

import math
from pathlib import Path

from rich.align import Align
from rich.console import ConsoleDimensions, Group, RenderableType
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from arcaded.cli.demo.pixels import Pixels, disc, lettering, picture
from arcaded.cli.demo.show import FRAME_S, Show
from arcaded.engine.events import BUTTONS, SPIN
from arcaded.games import OTHER, TITLES, title_of

WIDTH, HEIGHT = 80, 24
PANEL_WIDTH = 40
DIM = "grey50"
RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PINK = (
    "#ff3b3b", "#ff8700", "#ffd700", "#3bdc5a", "#00d7ff", "#5f87ff", "#ff5fd7",
)  # fmt: skip
GAME_COLOURS: dict[str | None, tuple[str, ...]] = {
    "pacman": (YELLOW,),
    "mortal_kombat": (RED,),
    "tetris": (GREEN, CYAN, PINK, ORANGE, YELLOW, RED),
    "arkanoid": (CYAN,),
}
BUTTON_COLOURS = dict(zip(BUTTONS, (RED, YELLOW, GREEN, CYAN, BLUE, PINK), strict=False))
CAPTIONS = {
    "idle": "nobody is playing",
    "detecting": "too little evidence yet",
    "unknown": "none of the games that it knows",
}
SPINNER_COUNTS_PER_TURN = 240
TRACE_CELL_S = 2 * FRAME_S


def draw(show: Show, t: float, socket: Path, size: ConsoleDimensions) -> RenderableType:
    width = min(size.width, WIDTH)
    middle = Table.grid(expand=True)
    middle.add_column(width=PANEL_WIDTH)
    middle.add_column(ratio=1)
    middle.add_row(_control_panel(show, t), _scores(show))
    parts: list[RenderableType] = [_marquee(show, width), middle if width >= 70 else _scores(show)]
    if size.height >= HEIGHT:
        parts.append(_trace(show, t, width - 12))
    parts += [_turns(show, t), Text(f" Try: arcaded status --socket {socket}   Ctrl-C quits", DIM)]
    screen = Table.grid()
    screen.add_column(width=width, no_wrap=True)
    screen.add_row(Group(*parts))
    return Align.center(screen, vertical="middle", height=size.height)


def _marquee(show: Show, width: int) -> Panel:
    words, caption, game = "idle", CAPTIONS["idle"], None
    if state := show.state:
        words, game = state["title"] or state["state"], state["game"]
        caption = CAPTIONS.get(state["state"], f"{state['confidence']:.0%} sure")
    colours = GAME_COLOURS.get(game, (DIM,))
    return Panel(
        Align.center(lettering(words, colours, width - 4)),
        title=Text("arcaded says", "bold"),
        subtitle=Text(caption),
        border_style=colours[0],
        padding=(0, 1, 1, 1),
    )


def _control_panel(show: Show, t: float) -> Panel:
    active = show.active(t - FRAME_S, t)
    pixels = _stick(active) | _spinner(show.spinner_counts, SPIN in active)
    for n, (button, colour) in enumerate(BUTTON_COLOURS.items()):
        lit = colour if button in active else "grey27"
        pixels |= disc(14 + 5 * (n % 3), 2 + 6 * (n // 3), 2, lit)
    playing = "gone home" if show.is_over(t) else title_of(show.turn_at(t).game)
    return _box(picture(pixels, PANEL_WIDTH - 4, 10), f"Simulated player: {playing}")


def _stick(active: set[str]) -> Pixels:
    x = ("right" in active) - ("left" in active)
    y = ("down" in active) - ("up" in active)
    reach = 2 if x and y else 3
    return disc(5, 5, 4.3, "grey19") | disc(5 + reach * x, 5 + reach * y, 2, RED)


def _spinner(counts: int, moving: bool) -> Pixels:
    angle = counts / SPINNER_COUNTS_PER_TURN * math.tau
    x, y = round(32 + 2.4 * math.sin(angle)), round(5 - 2.4 * math.cos(angle))
    return disc(32, 5, 4, "grey27") | disc(x, y, 1, CYAN if moving else "grey62")


def _scores(show: Show) -> Panel:
    rows = Table.grid(padding=(0, 1), expand=True)
    rows.add_column(no_wrap=True)
    rows.add_column(ratio=1)
    rows.add_column(justify="right", width=4)
    for game in (*TITLES, OTHER):
        score = show.state["scores"].get(game, 0.0) if show.state else 0.0
        colour = _colour(game)
        bar = ProgressBar(1, score, style="grey23", complete_style=colour, finished_style=colour)
        named = show.state and show.state["game"] == game
        rows.add_row(title_of(game), bar, f"{score:.0%}", style="bold" if named else DIM)
    return _box(rows, "Scores")


def _trace(show: Show, t: float, cells: int) -> Panel:
    """Show the last seconds of input scrolling by: all that the daemon has to go on."""
    last = int(t // TRACE_CELL_S)
    times = [cell * TRACE_CELL_S for cell in range(last - cells, last)]
    columns = [show.active(since_t, since_t + TRACE_CELL_S) for since_t in times]
    lanes = {
        "up": {"up": "default"},
        "down": {"down": "default"},
        "left": {"left": "default"},
        "right": {"right": "default"},
        "buttons": BUTTON_COLOURS,
        "spinner": {SPIN: CYAN},
    }
    lines = []
    for name, colours in lanes.items():
        line = Text.assemble((f"{name:8}", DIM))
        for active in columns:
            colour = next((colours[control] for control in colours if control in active), None)
            line.append("■" if colour else "·", colour or "grey23")
        lines.append(line)
    return _box(Group(*lines), f"All that the daemon sees, at {show.speed:g}x speed")


def _turns(show: Show, t: float) -> RenderableType:
    marks = []
    for turn in show.turns:
        title = title_of(turn.game)
        if turn.named_s is not None:
            marks.append(Text(f"✓ {title} {turn.named_s:.1f} s", _colour(turn.game)))
        elif turn is show.turn_at(t):
            marks.append(Text(f"▸ {title}", "bold"))
        else:
            marks.append(Text(f"{'✗' if turn.start_t < t else '·'} {title}", DIM))
    return Align.center(Text("  ").join(marks))


def _box(content: RenderableType, title: str) -> Panel:
    return Panel(content, title=Text(title, "default"), title_align="left", border_style=DIM)


def _colour(game: str) -> str:
    return GAME_COLOURS.get(game, (DIM,))[0]
