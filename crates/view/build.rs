//! Compiles the sprite sheet into a table of paths, so that drawing a sprite needs no image, no
//! request and no SVG parser, and recolouring one is a look-up.

use std::{env, error::Error, fmt::Write, fs, path::Path};

use kurbo::{Affine, BezPath, Rect, Shape};
use roxmltree::{Document, Node};
use svgtypes::{Color, Transform};

const SHEET: &str = "../../www/sprites/sprites.svg";

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A symbol's shapes as Rust source, and the room they take.
#[derive(Default)]
struct Symbol {
    shapes: String,
    body: Option<Rect>,
    shadow: Option<Rect>,
}

fn main() -> Outcome<()> {
    println!("cargo::rerun-if-changed={SHEET}");
    let text = fs::read_to_string(SHEET)?;
    let sheet = Document::parse(&text)?;
    let mut symbols: Vec<_> = sheet
        .descendants()
        .filter(|node| node.has_tag_name("symbol"))
        .filter_map(|node| Some((node.attribute("id")?, node)))
        .collect();
    symbols.sort_by_key(|&(name, _)| name);

    let (mut names, mut table) = (String::new(), String::new());
    for (index, &(name, node)) in symbols.iter().enumerate() {
        let mut symbol = Symbol::default();
        symbol.add(node, Affine::IDENTITY, 0).map_err(|cause| format!("{name}: {cause}"))?;
        let body = area(symbol.body.ok_or(format!("{name} is empty"))?);
        let shadow = symbol.shadow.map_or("None".into(), |rect| format!("Some({})", area(rect)));
        let constant = name.to_uppercase().replace('-', "_");
        writeln!(names, "/// `{name}`\npub const {constant}: Sprite = Sprite({index});")?;
        writeln!(
            table,
            "Symbol {{ name: {name:?}, body: {body}, shadow: {shadow}, feature: Feature::{}, \
             shapes: &[{}] }},",
            feature(node).map_err(|cause| format!("{name}: {cause}"))?,
            symbol.shapes
        )?;
    }
    let source = format!("impl Sprite {{ {names} }}\nstatic SYMBOLS: &[Symbol] = &[{table}];");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("sheet.rs"), source)?)
}

impl Symbol {
    fn add(&mut self, node: Node, outer: Affine, from: u8) -> Outcome<()> {
        let own: Transform = node.attribute("transform").unwrap_or("").parse()?;
        let transform = outer * Affine::new([own.a, own.b, own.c, own.d, own.e, own.f]);
        let from = node.attribute("data-from").map_or(Ok(from), str::parse)?;
        let number = |name| node.attribute(name).unwrap_or("0").parse::<f64>();
        let path = match node.tag_name().name() {
            "symbol" | "g" => {
                let mut children = node.children().filter(Node::is_element);
                return children.try_for_each(|child| self.add(child, transform, from));
            }
            "use" => {
                let id = node.attribute("href").and_then(|href| href.strip_prefix('#'));
                let used = node.document().descendants().find(|n| n.attribute("id") == id);
                return self.add(used.ok_or("<use> names nothing")?, transform, from);
            }
            "path" => node.attribute("d").ok_or("<path> has no d")?.to_owned(),
            "circle" => oval(number("cx")?, number("cy")?, number("r")?, number("r")?),
            "ellipse" => oval(number("cx")?, number("cy")?, number("rx")?, number("ry")?),
            other => return Err(format!("<{other}> is not supported").into()),
        };

        let width = number("stroke-width")?;
        let room = (transform * BezPath::from_svg(&path)?).bounding_box();
        let room = room.inflate(width / 2.0, width / 2.0);
        let paint = match node.attribute("stroke").or(node.attribute("fill")) {
            Some("url(#sh)") => {
                self.shadow = Some(room);
                return Ok(());
            }
            Some("currentColor") => node.document().root_element().attribute("color"),
            paint => paint,
        };
        let Color { red, green, blue, alpha } = paint.ok_or("a shape has no colour")?.parse()?;
        let colour = u32::from_be_bytes([red, green, blue, alpha]);
        let transform = if transform == Affine::IDENTITY {
            "None".into()
        } else {
            format!("Some(&{:.3?})", transform.as_coeffs())
        };
        self.body = Some(self.body.map_or(room, |body| body.union(room)));
        Ok(writeln!(
            self.shapes,
            "Shape {{ path: {path:?}, colour: Colour({colour}), width: {width:.1}, \
             transform: {transform}, from: {from} }},"
        )?)
    }
}

fn feature(symbol: Node) -> Outcome<String> {
    for (attribute, variant) in [("data-chimney", "Chimney"), ("data-hub", "Hub")] {
        if let Some(point) = symbol.attribute(attribute) {
            let (x, y) = point.split_once(' ').ok_or(format!("{attribute} needs x and y"))?;
            let [x, y]: [f32; 2] = [x.parse()?, y.parse()?];
            return Ok(format!("{variant}(Vec2::new({x:.1}, {y:.1}))"));
        }
    }
    let flags = [("data-crop", "Crop"), ("data-afloat", "Afloat")];
    Ok(flags.iter().find(|flag| symbol.has_attribute(flag.0)).map_or("None", |flag| flag.1).into())
}

fn oval(x: f64, y: f64, rx: f64, ry: f64) -> String {
    let (left, across) = (x - rx, 2.0 * rx);
    format!("M{left:.1} {y}a{rx} {ry} 0 0 0 {across} 0a{rx} {ry} 0 0 0-{across} 0")
}

fn area(Rect { x0, y0, x1, y1 }: Rect) -> String {
    format!("Area {{ min: Vec2::new({x0:.1}, {y0:.1}), max: Vec2::new({x1:.1}, {y1:.1}) }}")
}
