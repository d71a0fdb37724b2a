"""Paints the starter catalogs' 16 x 16 textures and icons, and the icon of the window and the program.

Needs Pillow; run it from the project's root.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageColor, ImageEnhance

import icon_drawings

SIDE = 16
LAST = SIDE - 1
WINDOW_ICON_SIDE = 256
# The sizes at which Windows shows a program, in pixels.
PROGRAM_ICON_SIDES = [16, 24, 32, 48, 64, 256]
OPAQUE = 255


class Colour(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: int


class Point(NamedTuple):
    x: int
    y: int


@dataclass
class Plain:
    colour: str
    roughness: float


@dataclass
class Ore:
    rock: str
    mineral: str


@dataclass
class CubeFace:
    """A parallelogram in the window's icon: a corner, and the two edges from it."""

    corner: Point
    across: Point
    down: Point
    brightness: float


# Gives the colour at an x and a y.
Pattern = Callable[[int, int], Colour]

CLEAR = Colour(0, 0, 0, 0)
WOOD_COLOUR = "#7a5630"
# A rough pixel's brightness moves by one of these shares of the roughness.
NOISE_STEPS = (-1, -0.4, 0, 0, 0.4, 0.8)

# An ore's grains lie in some cells of a grid of three by three. Each is a square with two more pixels at its edge.
GRAIN_CELL_STARTS = (1, 6, 11)
GRAINS_PER_ORE = 7
GRAIN_SQUARE = [Point(0, 0), Point(1, 0), Point(0, 1), Point(1, 1)]
GRAIN_EDGE = [Point(2, 0), Point(2, 1), Point(1, 2), Point(0, 2), Point(-1, 1)]

PLAIN = {
    "stone": Plain("#85868a", roughness=0.12),
    "dirt": Plain("#7a5638", roughness=0.16),
    "grass_top": Plain("#5c9e3d", roughness=0.16),
    "sand": Plain("#dbc98f", roughness=0.07),
    "clay": Plain("#9ba3b4", roughness=0.05),
    "limestone": Plain("#c4bca2", roughness=0.08),
    "charcoal_block": Plain("#2c2a2b", roughness=0.35),
    "rock_salt": Plain("#ecd3cf", roughness=0.08),
    "wood_ash": Plain("#b4b0aa", roughness=0.18),
}
ORES = {
    "malachite_ore": Ore(rock="#85868a", mineral="#22b573"),
    "galena_ore": Ore(rock="#b9b29c", mineral="#4f5a73"),
    "cassiterite_ore": Ore(rock="#9a9894", mineral="#4a2f22"),
    "azurite_ore": Ore(rock="#b9b29c", mineral="#2a52d4"),
    "cuprite_ore": Ore(rock="#85868a", mineral="#a8322d"),
    "chalcopyrite_ore": Ore(rock="#6e7075", mineral="#d1a832"),
    "sphalerite_ore": Ore(rock="#b5a99a", mineral="#8a4f14"),
    "smithsonite_ore": Ore(rock="#a39c88", mineral="#7fdcd0"),
    "hematite_ore": Ore(rock="#8d8280", mineral="#8c3a26"),
    "magnetite_ore": Ore(rock="#85868a", mineral="#24252c"),
    "cinnabar_ore": Ore(rock="#a5a3a0", mineral="#e02f2f"),
    "gold_quartz": Ore(rock="#dedbd3", mineral="#f0b81c"),
    "bauxite": Ore(rock="#b0603c", mineral="#d9b48f"),
}
TOOL_MATERIALS = {"stone": "#8f9095", "bronze": "#c8923f", "copper": "#d07a4a", "iron": "#c9ced6"}
# Each is named for its material and its head.
TOOLS = [
    "stone_pickaxe",
    "bronze_pickaxe",
    "iron_pickaxe",
    "stone_axe",
    "bronze_axe",
    "stone_shovel",
    "copper_shovel",
    "copper_hoe",
    "iron_hammer",
]
APPARATUS_COLOURS = {
    "crucible": "#9c7560",
    "cupel": "#d9d2bd",
    "balance": "#c8a23f",
    "ingot_mould": "#7d8088",
    "flask": "#7cc3d9",
    "gold_crown": "#e6b92e",
}
CUBE_FACES = [
    CubeFace(corner=Point(128, 8), across=Point(104, 60), down=Point(-104, 60), brightness=1.15),
    CubeFace(corner=Point(24, 68), across=Point(104, 60), down=Point(0, 120), brightness=0.9),
    CubeFace(corner=Point(128, 128), across=Point(104, -60), down=Point(0, 120), brightness=0.7),
]


def shade(colour: str, brightness: float, alpha: int = OPAQUE) -> Colour:
    channels = ImageColor.getrgb(colour)[:3]
    red, green, blue = (min(255, round(channel * brightness)) for channel in channels)
    return Colour(red, green, blue, alpha)


def rough(colour: str, roughness: float, alpha: int = OPAQUE) -> Colour:
    return shade(colour, 1 + roughness * random.choice(NOISE_STEPS), alpha)


def paint(path: str, pattern: Pattern) -> None:
    """The path seeds the noise, so painting again changes nothing."""
    random.seed(path)
    image = Image.new("RGBA", (SIDE, SIDE))
    image.putdata([pattern(x, y) for y in range(SIDE) for x in range(SIDE)])
    target = Path("catalogs", f"{path}.png")
    target.parent.mkdir(exist_ok=True)
    image.save(target, optimize=True)


def paint_plain(name: str, plain: Plain) -> None:
    paint(f"textures/{name}", lambda x, y: rough(plain.colour, plain.roughness))


def scatter_grains(seed: str) -> dict[Point, float]:
    """The brightness of each pixel of mineral. The light comes from the top left."""
    random.seed(seed)
    cells = [Point(x, y) for x in GRAIN_CELL_STARTS for y in GRAIN_CELL_STARTS]
    brightness = {}
    for cell in random.sample(cells, GRAINS_PER_ORE):
        left = cell.x + random.randint(0, 1)
        top = cell.y + random.randint(0, 1)
        for offset in GRAIN_SQUARE + random.sample(GRAIN_EDGE, 2):
            brightness[Point(left + offset.x, top + offset.y)] = 1.3 - 0.2 * (offset.x + offset.y)
    return brightness


def paint_ore(name: str, ore: Ore) -> None:
    grains = scatter_grains(name)

    def pattern(x: int, y: int) -> Colour:
        if Point(x, y) in grains:
            return shade(ore.mineral, grains[Point(x, y)])
        return rough(ore.rock, 0.1)

    paint(f"textures/{name}", pattern)


def drawn_pixels(drawing: str, colour: str) -> dict[Point, Colour]:
    palette = {
        icon_drawings.MATERIAL: shade(colour, 0.9),
        icon_drawings.HIGHLIGHT: shade(colour, 1.2),
        icon_drawings.WOOD: shade(WOOD_COLOUR, 1),
    }
    pixels = {}
    for y, row in enumerate(drawing.split()):
        for x, mark in enumerate(row):
            if mark in palette:
                pixels[Point(x, y)] = palette[mark]
    return pixels


def handle_pixels() -> dict[Point, Colour]:
    """A diagonal from the bottom left, two pixels thick."""
    pixels = {}
    for x in range(1, 12):
        pixels[Point(x, LAST - x)] = shade(WOOD_COLOUR, 1)
        pixels[Point(x + 1, LAST - x)] = shade(WOOD_COLOUR, 1)
    return pixels


def paint_icon(name: str, pixels: dict[Point, Colour]) -> None:
    paint(f"icons/{name}", lambda x, y: pixels.get(Point(x, y), CLEAR))


def frame(colour: str, x: int, y: int) -> Colour | None:
    """The border of a texture, lit from the top left. None inside it."""
    if x == 0 or y == 0:
        return shade(colour, 1.1)
    if x == LAST or y == LAST:
        return shade(colour, 0.8)
    return None


def grass_side(x: int, y: int) -> Colour:
    turf_depth = 3 + x % 3
    return rough("#5c9e3d" if y < turf_depth else "#7a5638", 0.16)


def oak_log(x: int, y: int) -> Colour:
    is_furrow = (x + y // 6) % 4 == 0
    return rough("#4f3a20" if is_furrow else "#6d5130", 0.1)


def oak_log_end(x: int, y: int) -> Colour:
    centre = LAST / 2
    ring = int(max(abs(x - centre), abs(y - centre)))
    wood = "#9c7a47" if ring % 2 == 1 else "#b8945a"
    return frame("#6d5130", x, y) or rough(wood, 0.04)


def oak_leaves(x: int, y: int) -> Colour:
    is_gap = random.random() < 0.2
    return CLEAR if is_gap else rough("#3f8030", 0.25)


def oak_planks(x: int, y: int) -> Colour:
    plank = y // 4
    is_joint = y % 4 == 3 or x == plank * 5
    return rough("#7d6036" if is_joint else "#b08c54", 0.06)


def water(x: int, y: int) -> Colour:
    is_ripple = (x + 3 * y) % 11 < 2
    return rough("#5c9be8" if is_ripple else "#3573d1", 0.04, alpha=190)


def mine_water(x: int, y: int) -> Colour:
    is_ripple = (x + 3 * y) % 11 < 2
    return rough("#63d6cf" if is_ripple else "#27a3a8", 0.04, alpha=200)


def glass(x: int, y: int) -> Colour:
    is_glint = x + y in (7, 9, 22)
    return frame("#bfe0e8", x, y) or shade("#d8f0f5", 1, alpha=200 if is_glint else 50)


def copper_block(x: int, y: int) -> Colour:
    is_sheen = (x + y) % 9 < 2
    return frame("#c9743f", x, y) or rough("#e08d55" if is_sheen else "#c9743f", 0.03)


def firebrick(x: int, y: int) -> Colour:
    course = y // 4
    is_mortar = y % 4 == 3 or (x + 4 * course) % 8 == 7
    return rough("#b8ab98", 0.05) if is_mortar else rough("#a9583c", 0.1)


def furnace(x: int, y: int) -> Colour:
    is_in_mouth = 4 <= x <= 11 and 7 <= y <= 13
    is_corner_of_arch = y == 7 and x in (4, 11)
    if not is_in_mouth or is_corner_of_arch:
        return firebrick(x, y)
    flame_top = 11 - x % 2
    return rough("#ffa226", 0.25) if y >= flame_top else shade("#21150f", 1)


def bloomery(x: int, y: int) -> Colour:
    """A clay shaft, with slag running from the tap hole at its foot."""
    if 6 <= x <= 9 and 10 <= y <= 12:
        return rough("#ffc23d", 0.2)
    if 7 <= x <= 8 and y > 12:
        return rough("#d9531e", 0.2)
    is_sooty = y < 2 + x % 2
    return rough("#45413f", 0.15) if is_sooty else rough("#9ba3b4", 0.08)


def leaching_vat(x: int, y: int) -> Colour:
    if y in (3, 12):
        return rough("#4a4c52", 0.08)
    is_joint = x % 4 == 3
    return rough("#7d6036" if is_joint else "#b08c54", 0.06)


def leaching_vat_top(x: int, y: int) -> Colour:
    is_liquor = 2 <= x <= LAST - 2 and 2 <= y <= LAST - 2
    return rough("#2a9fc9" if is_liquor else "#b08c54", 0.06)


PATTERNS: dict[str, Pattern] = {
    "grass_side": grass_side,
    "oak_log": oak_log,
    "oak_log_end": oak_log_end,
    "oak_leaves": oak_leaves,
    "oak_planks": oak_planks,
    "water": water,
    "mine_water": mine_water,
    "glass": glass,
    "copper_block": copper_block,
    "firebrick": firebrick,
    "furnace": furnace,
    "bloomery": bloomery,
    "leaching_vat": leaching_vat,
    "leaching_vat_top": leaching_vat_top,
}


def icon_to_texture(face: CubeFace) -> list[float]:
    """The affine map that Pillow wants: from a pixel of the icon back to a pixel of the texture."""
    corner = face.corner
    across = face.across
    down = face.down
    area = across.x * down.y - across.y * down.x
    to_texture_x = [down.y, -down.x, down.x * corner.y - down.y * corner.x]
    to_texture_y = [-across.y, across.x, across.y * corner.x - across.x * corner.y]
    return [SIDE / area * coefficient for coefficient in to_texture_x + to_texture_y]


def paint_window_icon() -> None:
    """The malachite block as a cube."""
    texture = Image.open("catalogs/textures/malachite_ore.png").convert("RGBA")
    icon = Image.new("RGBA", (WINDOW_ICON_SIDE, WINDOW_ICON_SIDE))
    for face in CUBE_FACES:
        lit = ImageEnhance.Brightness(texture).enhance(face.brightness)
        icon.alpha_composite(lit.transform(icon.size, Image.Transform.AFFINE, icon_to_texture(face)))
    icon.save("src/app/icon.png", optimize=True)
    icon.save("src/app/icon.ico", sizes=[(side, side) for side in PROGRAM_ICON_SIDES])


def main() -> None:
    for name, plain in PLAIN.items():
        paint_plain(name, plain)
    for name, ore in ORES.items():
        paint_ore(name, ore)
    for name, pattern in PATTERNS.items():
        paint(f"textures/{name}", pattern)
    for name in TOOLS:
        material, head = name.split("_")
        head_pixels = drawn_pixels(icon_drawings.TOOL_HEADS[head], TOOL_MATERIALS[material])
        paint_icon(name, handle_pixels() | head_pixels)
    for name, colour in APPARATUS_COLOURS.items():
        paint_icon(name, drawn_pixels(icon_drawings.APPARATUS[name], colour))
    paint_window_icon()


if __name__ == "__main__":
    main()
