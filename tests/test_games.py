import pytest

from arcaded.errors import ArcadedError
from arcaded.games import game_named, game_of_rom


@pytest.mark.parametrize(
    ("path", "game"),
    [
        ("/roms/mame/mspacman.zip", "pacman"),
        ("Ms. Pac-Man (USA) [!].nes", "pacman"),
        ("mk2r32.zip", "mortal_kombat"),
        ("Mortal Kombat II (World).md", "mortal_kombat"),
        ("atetris", "tetris"),
        ("arknoid2.7z", "arkanoid"),
        ("Tetris Attack (USA).sfc", "Tetris Attack"),
        ("pacmania.zip", "pacmania"),
    ],
)
def test_a_rom_names_its_game(path, game):
    assert game_of_rom(path) == game


def test_spellings_of_a_known_game_are_one_game():
    assert game_named(" PAC-MAN ") == "pacman"
    assert game_named("dig dug", known=["Dig-Dug"]) == "Dig-Dug"


@pytest.mark.parametrize("name", ["", " ", "a\nb", "\x1b[2J", "x" * 101, "Idle"])
def test_a_name_must_be_short_and_printable(name):
    with pytest.raises(ArcadedError, match="cannot name a game"):
        game_named(name)
