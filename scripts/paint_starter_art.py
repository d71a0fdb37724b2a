"""Paints the starter catalogs' 16 x 16 textures and icons, and the window's icon.

Needs Pillow; run it from the project's root.
"""

import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageColor, ImageEnhance

Colour = tuple[int, int, int, int]
SIDE = 16
CLEAR: Colour = (0, 0, 0, 0)

# Host rock and mineral.
ORES = {
    "malachite_ore": ("#85868a", "#22b573"),
    "galena_ore": ("#b9b29c", "#4f5a73"),
    "cassiterite_ore": ("#9a9894", "#4a2f22"),
    "azurite_ore": ("#b9b29c", "#2a52d4"),
    "cuprite_ore": ("#85868a", "#a8322d"),
    "chalcopyrite_ore": ("#6e7075", "#d1a832"),
    "sphalerite_ore": ("#b5a99a", "#8a4f14"),
    "smithsonite_ore": ("#a39c88", "#7fdcd0"),
    "hematite_ore": ("#8d8280", "#8c3a26"),
    "magnetite_ore": ("#85868a", "#24252c"),
    "cinnabar_ore": ("#a5a3a0", "#e02f2f"),
    "gold_quartz": ("#dedbd3", "#f0b81c"),
}
# Colour and roughness.
PLAIN = {
    "stone": ("#85868a", 0.12),
    "dirt": ("#7a5638", 0.16),
    "grass_top": ("#5c9e3d", 0.16),
    "sand": ("#dbc98f", 0.07),
    "clay": ("#9ba3b4", 0.05),
    "limestone": ("#c4bca2", 0.08),
    "charcoal_block": ("#2c2a2b", 0.35),
    "rock_salt": ("#ecd3cf", 0.08),
}
METALS = {"stone": "#8f9095", "bronze": "#c8923f", "copper": "#d07a4a", "iron": "#c9ced6"}
# Rows from the top, split at "/". "#" is the material, "+" its highlight and "w" wood.
HEADS = {
    "pickaxe": "/....+++++/...+#######/....... ####/..........###/...........###/............##"
    "/............##/.............#/.............#",
    "axe": "/.......+++/......+####/.....+######/.....+#######/......##..###/...........##",
    "shovel": "/...........+++/..........+####/.........+#####/.........+#####/..........####/...........##",
    "hoe": "/......++++/.....########/.........####/...........##",
    "hammer": "/........++/.......+###/......+#####/.......######/........######/..........#####"
    "/...........###/............#",
}
TOOLS = [
    "stone_pickaxe",
    "bronze_pickaxe",
    "iron_pickaxe",
    "stone_axe",
    "bronze_axe",
    "copper_shovel",
    "copper_hoe",
    "iron_hammer",
]
APPARATUS = {
    "crucible": (
        "#9c7560",
        (
            "///..++++++++++++/..+wwwwwwwwww#/..+###########/...+#########/...+#########/...+#########"
            "/....+#######/....+#######/....+#######/.....######"
        ),
    ),
    "cupel": ("#d9d2bd", "//////..++++++++++++/..+##wwwwww###/..+####ww#####/...+#########/....########"),
    "balance": (
        "#c8a23f",
        (
            "//.......++/..++++++++++++/...#...##...#/...#...##...#/..#.#..##..#.#/..#.#..##..#.#"
            "/.+++++.##.+++++/..###..##..###/.......##/.......##/.....wwwwww/....wwwwwwww"
        ),
    ),
    "ingot_mould": ("#7d8088", "/////.++++++++++++++/.+#wwwwwwwwww##/.+##wwwwwwww###/.+#############/..############"),
    "flask": (
        "#7cc3d9",
        (
            "//.......ww/......++++/......+..#/......+..#/......+..#/.....+....#/....+......#/....+#######"
            "/...+#########/...+#########/..+###########/..############"
        ),
    ),
}


def shade(colour: str, factor: float, alpha: int = 255) -> Colour:
    red, green, blue = (min(255, round(part * factor)) for part in ImageColor.getrgb(colour)[:3])
    return (red, green, blue, alpha)


def paint(path: str, pixel: Callable[[int, int], Colour]) -> None:
    """The path seeds the noise, so painting again changes nothing."""
    random.seed(path)
    image = Image.new("RGBA", (SIDE, SIDE))
    image.putdata([pixel(x, y) for y in range(SIDE) for x in range(SIDE)])
    target = Path("catalogs", f"{path}.png")
    target.parent.mkdir(exist_ok=True)
    image.save(target, optimize=True)


def rough(colour: str, roughness: float, alpha: int = 255) -> Colour:
    return shade(colour, 1 + roughness * random.choice((-1, -0.4, 0, 0, 0.4, 0.8)), alpha)


def paint_plain(name: str, colour: str, roughness: float) -> None:
    paint(f"textures/{name}", lambda x, y: rough(colour, roughness))


def paint_ore(name: str, rock: str, mineral: str) -> None:
    random.seed(name)
    light: dict[tuple[int, int], float] = {}
    for cell_x, cell_y in random.sample([(x, y) for x in (1, 6, 11) for y in (1, 6, 11)], 7):
        left, top = cell_x + random.randint(0, 1), cell_y + random.randint(0, 1)
        grain = [(0, 0), (1, 0), (0, 1), (1, 1), *random.sample([(2, 0), (2, 1), (1, 2), (0, 2), (-1, 1)], 2)]
        light |= {(left + x, top + y): 1.3 - 0.2 * (x + y) for x, y in grain}
    paint(f"textures/{name}", lambda x, y: shade(mineral, light[x, y]) if (x, y) in light else rough(rock, 0.1))


def paint_icon(name: str, colour: str, drawing: str, has_handle: bool) -> None:
    marks = {(x, y): mark for y, row in enumerate(drawing.split("/")) for x, mark in enumerate(row) if mark in "#+w"}
    if has_handle:
        marks = {(x + thick, 15 - x): "w" for x in range(1, 12) for thick in (0, 1)} | marks
    palette = {"#": shade(colour, 0.9), "+": shade(colour, 1.2), "w": shade("#7a5630", 1)}
    paint(f"icons/{name}", lambda x, y: palette.get(marks.get((x, y), ""), CLEAR))


def brick(x: int, y: int) -> Colour:
    is_mortar = y % 4 == 3 or (x + 4 * (y // 4)) % 8 == 7
    return rough("#b8ab98", 0.05) if is_mortar else rough("#a9583c", 0.1)


def furnace(x: int, y: int) -> Colour:
    if not (4 <= x <= 11 and 7 <= y <= 13) or (y == 7 and x in (4, 11)):
        return brick(x, y)
    return rough("#ffa226", 0.25) if y >= 11 - x % 2 else shade("#21150f", 1)


def framed(colour: str, inside: Callable[[int, int], Colour]) -> Callable[[int, int], Colour]:
    return lambda x, y: shade(colour, 1.1 if 0 in (x, y) else 0.8) if {0, 15} & {x, y} else inside(x, y)


def paint_window_icon() -> None:
    """The malachite block as a cube: each face is the texture under an affine map."""
    texture = Image.open("catalogs/textures/malachite_ore.png").convert("RGBA")
    icon = Image.new("RGBA", (256, 256))
    # Each face's first corner, its two edges, and its brightness.
    faces = [
        ((128, 8), (104, 60), (-104, 60), 1.15),
        ((24, 68), (104, 60), (0, 120), 0.9),
        ((128, 128), (104, -60), (0, 120), 0.7),
    ]
    for (x, y), (ux, uy), (vx, vy), light in faces:
        scale = SIDE / (ux * vy - uy * vx)
        inverse = [scale * part for part in (vy, -vx, vx * y - vy * x, -uy, ux, uy * x - ux * y)]
        icon.alpha_composite(
            ImageEnhance.Brightness(texture).enhance(light).transform(icon.size, Image.Transform.AFFINE, inverse)
        )
    icon.save("src/app/icon.png", optimize=True)


def main() -> None:
    for name, (colour, roughness) in PLAIN.items():
        paint_plain(name, colour, roughness)
    for name, (rock, mineral) in ORES.items():
        paint_ore(name, rock, mineral)
    patterns: dict[str, Callable[[int, int], Colour]] = {
        "grass_side": lambda x, y: rough("#5c9e3d" if y < 3 + x * 7 % 3 else "#7a5638", 0.16),
        "oak_log": lambda x, y: rough("#4f3a20" if (x + y // 6) % 4 == 0 else "#6d5130", 0.1),
        "oak_log_end": framed(
            "#6d5130", lambda x, y: rough("#9c7a47" if int(max(abs(x - 7.5), abs(y - 7.5))) % 2 else "#b8945a", 0.04)
        ),
        "oak_leaves": lambda x, y: CLEAR if random.random() < 0.2 else rough("#3f8030", 0.25),
        "oak_planks": lambda x, y: rough("#7d6036" if y % 4 == 3 or x == y // 4 * 5 else "#b08c54", 0.06),
        "water": lambda x, y: rough("#5c9be8" if (x + 3 * y) % 11 < 2 else "#3573d1", 0.04, 190),
        "glass": framed("#bfe0e8", lambda x, y: shade("#d8f0f5", 1, 200 if x + y in (7, 9, 22) else 50)),
        "copper_block": framed("#c9743f", lambda x, y: rough("#e08d55" if (x + y) % 9 < 2 else "#c9743f", 0.03)),
        "firebrick": brick,
        "furnace": furnace,
    }
    for name, pixel in patterns.items():
        paint(f"textures/{name}", pixel)
    for name in TOOLS:
        metal, head = name.split("_")
        paint_icon(name, METALS[metal], HEADS[head], has_handle=True)
    for name, (colour, drawing) in APPARATUS.items():
        paint_icon(name, colour, drawing, has_handle=False)
    paint_window_icon()


if __name__ == "__main__":
    main()
