//! The map of a game as SVG, on white paper. It holds its own images, and needs no other file.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use crate::core::index::definition::Definition;
use crate::core::lab::progression::map::{Area, Band, Card, LineStyle, Look, Map, Text, Wire};
use crate::core::matter::block::Face;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::printable;

const MARGIN: f32 = 24.0;
const TITLE_HEIGHT: f32 = 84.0;
/// From the middle of a line of text down to its baseline, in ems.
const BASELINE: f32 = 0.35;

const LEGEND: &str = "Read each age from left to right. Dashed cards come from another age, and blue ones open the next. \
    Fuel, air and tools are named under the steps that need them.";

const STYLE: &str = "text{font-family:Inter,'Segoe UI',Helvetica,Arial,sans-serif;fill:#1a1f28}\
    .weak{fill:#545e6e}.strong{font-weight:600}image{image-rendering:pixelated}\
    .band{fill:#f1f3f6}.apart{fill:#fbf3e4}.wire{fill:none;stroke:#8a94a3;stroke-width:1.3}\
    .thing{fill:#fff;stroke:#c5cbd6}.step{fill:#e2e6ec}.echo{fill:none;stroke:#8a94a3;stroke-dasharray:4 3}\
    .opener{fill:#dceafd;stroke:#135bc0;stroke-width:1.6}.cause{fill:#fff;stroke:#845400;stroke-width:2.2}\
    .glyph{fill:none;stroke:#545e6e;stroke-width:.06;stroke-linejoin:round}";

/// Each maps a square of side 1 onto a face of a cube in such a square. The number is how far the face is shaded.
const CUBE_FACES: [(Face, &str, f32); 3] = [
    (Face::Top, ".43 -.25 .43 .25 .07 .25", 0.0),
    (Face::Side, ".43 .25 0 .5 .07 .25", 0.15),
    (Face::Side, ".43 -.25 0 .5 .5 .5", 0.32),
];

/// Gives the bytes of an image by its path as a definition writes it, if it can be read.
pub(crate) type ReadImage<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

pub(crate) fn svg_of(map: &Map, snapshot: &Snapshot, read_image: ReadImage<'_>) -> String {
    let mut drawing = Drawing { read_image, images: BTreeMap::new(), definitions: String::new(), body: String::new() };
    map.bands.iter().for_each(|band| drawing.band(band));
    map.wires.iter().for_each(|wire| drawing.wire(wire));
    map.cards.iter().for_each(|card| drawing.card(card, snapshot.definition(card.at)));
    let Drawing { definitions, body, .. } = drawing;
    let width = map.width + 2.0 * MARGIN;
    let height = map.height + TITLE_HEIGHT + MARGIN;
    let title = escaped(snapshot.name().unwrap_or("Progression"));
    format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}">
<title>{title}</title>
<style>{STYLE}</style>
<defs>
{definitions}</defs>
<rect width="100%" height="100%" fill="#fff"/>
<text x="{MARGIN}" y="46" font-size="28" class="strong">{title}</text>
<text x="{MARGIN}" y="70" font-size="13" class="weak">{LEGEND}</text>
<g transform="translate({MARGIN} {TITLE_HEIGHT})">
{body}</g>
</svg>
"##
    )
}

/// XML can hold neither control characters nor the two that are no characters.
fn escaped(text: &str) -> String {
    let legal = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    quick_xml::escape::escape(legal).into_owned()
}

/// `None` for a format that browsers do not show.
fn media_type(path: &str) -> Option<&'static str> {
    match Path::new(path).extension()?.to_ascii_lowercase().to_str()? {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "bmp" => Some("image/bmp"),
        _ => None,
    }
}

struct Drawing<'a> {
    read_image: ReadImage<'a>,
    /// The number of each image that has been asked for, if it could be had.
    images: BTreeMap<String, Option<usize>>,
    definitions: String,
    body: String,
}

impl Drawing<'_> {
    fn rectangle(&mut self, area: Area, radius: f32, class: &str) {
        let Area { left, top, width, height } = area;
        self.body += &format!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" class="{class}"/>"#
        );
    }

    fn text(&mut self, text: &Text) {
        for (line, area) in text.placed_lines() {
            let size = line.style.font_size();
            let class = match line.style {
                LineStyle::Heading => "strong",
                LineStyle::Title => "plain",
                LineStyle::Note | LineStyle::Caption => "weak",
            };
            let x = area.left;
            let y = area.top + area.height / 2.0 + BASELINE * size;
            let words = escaped(&line.text);
            self.body += &format!(r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" class="{class}">{words}</text>"#);
        }
        self.body += "\n";
    }

    fn band(&mut self, band: &Band) {
        self.rectangle(band.area, 12.0, if band.age.is_some() { "band" } else { "apart" });
        self.text(&band.text);
    }

    fn wire(&mut self, wire: &Wire) {
        let (Some(first), Some(last)) = (wire.points.first(), wire.points.last()) else { return };
        let mut path = format!("M{:.1} {:.1}", first.x, first.y);
        for [from, to] in wire.points.array_windows() {
            let middle = from.x.midpoint(to.x);
            path += &format!("C{middle:.1} {:.1} {middle:.1} {:.1} {:.1} {:.1}", from.y, to.y, to.x, to.y);
        }
        path += &format!("M{:.1} {:.1}l5 3l-5 3", last.x - 5.0, last.y - 3.0);
        self.body += &format!("<path d=\"{path}\" class=\"wire\"/>\n");
    }

    fn card(&mut self, card: &Card, definition: Definition<'_>) {
        let class = match card.look {
            Look::Thing => "thing",
            Look::Step => "step",
            Look::Echo => "echo",
            Look::Opener => "opener",
            Look::Cause => "cause",
        };
        self.rectangle(card.area, if card.look == Look::Step { 14.0 } else { 6.0 }, class);
        let Area { left, top, width, .. } = card.icon;
        let icon = self.picture_of(definition).unwrap_or_else(|| glyph_of(definition.at.kind));
        self.body += &format!(r#"<g transform="translate({left:.1} {top:.1}) scale({width})">{icon}</g>"#);
        self.text(&card.text);
    }

    /// In a square of side 1.
    fn picture_of(&mut self, definition: Definition<'_>) -> Option<String> {
        let Some(block) = definition.as_block() else {
            let image = self.image(definition.as_item()?.icon.as_ref()?)?;
            return Some(format!(r##"<use xlink:href="#image{image}" transform="matrix(.8 0 0 .8 .1 .1)"/>"##));
        };
        let mut cube = String::new();
        for (face, matrix, shade) in CUBE_FACES {
            let image = self.image(block.texture(face)?)?;
            cube += &format!(
                r##"<g transform="matrix({matrix})"><use xlink:href="#image{image}"/><rect width="1" height="1" opacity="{shade}"/></g>"##
            );
        }
        Some(cube)
    }

    fn image(&mut self, path: &str) -> Option<usize> {
        if let Some(&known) = self.images.get(path) {
            return known;
        }
        let number = self.images.len();
        self.images.insert(path.to_owned(), None);
        let media_type = media_type(path)?;
        let data = BASE64.encode((self.read_image)(path)?);
        self.definitions += &format!(
            "<image id=\"image{number}\" width=\"1\" height=\"1\" preserveAspectRatio=\"none\" xlink:href=\"data:{media_type};base64,{data}\"/>\n"
        );
        self.images.insert(path.to_owned(), Some(number));
        Some(number)
    }
}

/// A line drawing in a square of side 1, for a definition with no picture.
fn glyph_of(kind: Kind) -> String {
    let path = match kind {
        Kind::Block => "M.5 .2L.78 .35V.65L.5 .8L.22 .65V.35ZM.22 .35L.5 .5L.78 .35M.5 .5V.8",
        Kind::Substance => "M.36 .22H.64M.42 .22V.42L.25 .74L.29 .78H.71L.75 .74L.58 .42V.22M.33 .6H.67",
        Kind::Reaction => "M.25 .5H.75M.59 .34L.75 .5L.59 .66",
        Kind::Recipe => "M.52 .22L.78 .48L.67 .59L.41 .33ZM.5 .42L.22 .7L.3 .78L.58 .5",
        _ => "M.25 .25H.5L.77 .52L.52 .77L.25 .5Z",
    };
    format!(r#"<path d="{path}" class="glyph"/>"#)
}
