"""The plug-in, in a real Squirrel with a stand-in for Attract-Mode, on the real state file."""

import subprocess

import pytest

from arcaded.protocol import state_file
from tests.frontends.support import AWKWARD_NAMES, ROOT, needs

# Draws a frame, half a second after the last, for each byte that it reads.
HOST = """
local banner = { msg = "", visible = true, zorder = 0, bg_alpha = 0 };
banner.set_rgb <- function( r, g, b ) {};
banner.set_bg_rgb <- function( r, g, b ) {};
local tick;
::fe <- { layout = { width = 640, height = 480 }, plugin = {} };
fe.get_config <- @() { state_file = getenv( "STATE_FILE" ) };
fe.add_text <- @( text, x, y, width, height ) banner;
fe.add_ticks_callback <- function( object, name ) { tick = object[name].bindenv( object ); };
dofile( getenv( "PLUGIN" ), true );
for ( local ms = 0; stdin.readn( 'b' ) == '.'; ms += 500 )
{
    tick( ms );
    print( ( banner.visible ? banner.msg : "hidden" ) + "\\n" );
    stdout.flush();
}
"""


@pytest.fixture
def screen(cabinet, start, folder, monkeypatch):
    """Give a function that returns what the plug-in shows next."""
    (folder / "host.nut").write_text(HOST)
    monkeypatch.setenv("STATE_FILE", str(state_file(cabinet.socket)))
    monkeypatch.setenv("PLUGIN", str(ROOT / "frontends/attract-mode/Arcaded.nut"))
    host = start(folder / "host.nut", program=[needs("squirrel3")], stdin=subprocess.PIPE)

    def frame():
        drawn = len(host.lines(0))
        host.process.stdin.write(b".")
        host.process.stdin.flush()
        return host.lines(drawn + 1)[-1]

    yield frame
    assert host.errors() == ""


def test_shows_each_state_and_hides_when_idle_or_with_no_daemon(cabinet, screen):
    assert screen() == "hidden"
    captions = {
        "detecting": "Detecting...",
        "unknown": "Unknown game",
        "pacman": "Now playing: Pac-Man",
    }
    for word, caption in captions.items():
        cabinet.show(word)
        assert screen() == caption
    cabinet.stop()
    assert screen() == "hidden"


def test_names_stay_text(cabinet, screen):
    for name in [*AWKWARD_NAMES, "title", '","title":"x']:
        cabinet.show(name)
        assert screen() == f"Now playing: {name}"


def test_a_name_cannot_hold_a_magic_token(cabinet, screen):
    cabinet.show("[!quit] [Title]")
    assert screen() == "Now playing: (!quit) (Title)"
