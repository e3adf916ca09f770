//! The title, the date and the legend of a picture that leaves the page, whose own are HTML.

use hexfolk_terms::{Legend, figure};
use hexfolk_view::{INK, PAPER};
use hexfolk_village::Vec2;
use web_sys::HtmlCanvasElement;

use super::Painted;
use super::surface::Surface;

const TITLE: &str = "600 19px Charter, 'Iowan Old Style', Georgia, serif";
const HEADING: &str = "600 12px system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";
const BODY: &str = "12px system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";
const SMALL: &str = "9px system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";

/// A picture's longer side counts as this many units, so that lettering grows with it.
const LONGER_SIDE: f32 = 1000.0;

const MARGIN: f64 = 14.0;
const LINE: f64 = 17.0;
const KEY_WIDTH: f64 = 150.0;

pub struct Plate {
    pub title: String,
    pub date: String,
    pub legend: Option<Legend>,
    /// The largest peoples: a colour, and a name with a size.
    pub peoples: Vec<(String, String)>,
    pub credit: String,
}

enum Entry<'a> {
    Heading(&'a str),
    Swatch(&'a str, &'a str),
    Ramp(&'a [String]),
    Ends([String; 2]),
}

impl Plate {
    pub fn draw(&self, canvas: HtmlCanvasElement) -> Painted {
        let surface = Surface::on(canvas)?;
        let (context, scale) = (&surface.context, surface.size().max_element() / LONGER_SIDE);
        let [width, height] = (surface.size() / scale).as_dvec2().to_array();
        surface.transform(Vec2::splat(scale), Vec2::ZERO)?;
        context.set_text_align("left");

        let measure = |font, text| {
            context.set_font(font);
            context.measure_text(text).map(|metrics| metrics.width())
        };
        let room = measure(TITLE, &self.title)?.max(measure(BODY, &self.date)?).min(0.8 * width);
        card(&surface, [MARGIN, MARGIN, room, 36.0]);
        write(&surface, TITLE, &self.title, [2.0 * MARGIN, MARGIN + 29.0], room)?;
        write(&surface, BODY, &self.date, [2.0 * MARGIN, MARGIN + 47.0], room)?;
        self.key(&surface, height)?;
        if !self.credit.is_empty() {
            let room = measure(SMALL, &self.credit)?.min(width - 8.0);
            surface.fill_with(PAPER.alpha(0.85));
            context.fill_rect(width - room - 8.0, height - 13.0, room + 8.0, 13.0);
            write(&surface, SMALL, &self.credit, [width - room - 4.0, height - 3.5], room)?;
        }
        context.reset_transform()
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        if let Some(Legend { label, unit, range, colours, labels, .. }) = &self.legend {
            entries.push(Entry::Heading(label));
            entries.extend(colours.iter().zip(labels).map(|(it, name)| Entry::Swatch(it, name)));
            if labels.is_empty() {
                let high = format!("{} {}", figure(range[1]), unit.as_deref().unwrap_or_default());
                let ends = [figure(range[0]), high.trim_end().to_owned()];
                entries.extend([Entry::Ramp(colours), Entry::Ends(ends)]);
            }
        }
        entries.extend(self.peoples.first().map(|_| Entry::Heading("Peoples")));
        entries.extend(self.peoples.iter().map(|(colour, name)| Entry::Swatch(colour, name)));
        entries
    }

    /// In the lower left corner, with as many entries as fit under the title.
    fn key(&self, surface: &Surface, height: f64) -> Painted {
        let (context, mut entries, left) = (&surface.context, self.entries(), 2.0 * MARGIN);
        entries.truncate(((height - 9.0 * MARGIN) / LINE) as usize);
        if entries.is_empty() {
            return Ok(());
        }
        let tall = LINE * entries.len() as f64 - 4.0;
        let top = height - 3.0 * MARGIN - tall;
        card(surface, [MARGIN, top, KEY_WIDTH, tall]);
        for (line, entry) in entries.iter().enumerate() {
            let base = top + MARGIN + 10.0 + LINE * line as f64;
            match entry {
                Entry::Heading(text) => write(surface, HEADING, text, [left, base], KEY_WIDTH)?,
                Entry::Swatch(colour, text) => {
                    context.set_fill_style_str(colour);
                    context.fill_rect(left, base - 9.5, 11.0, 11.0);
                    write(surface, BODY, text, [left + 17.0, base], KEY_WIDTH - 17.0)?;
                }
                Entry::Ramp(colours) => {
                    let ramp = context.create_linear_gradient(left, 0.0, left + KEY_WIDTH, 0.0);
                    for (index, colour) in colours.iter().enumerate() {
                        let place = index as f32 / (colours.len() - 1).max(1) as f32;
                        ramp.add_color_stop(place, colour)?;
                    }
                    context.set_fill_style_canvas_gradient(&ramp);
                    context.fill_rect(left, base - 9.0, KEY_WIDTH, 12.0);
                }
                Entry::Ends([low, high]) => {
                    write(surface, BODY, low, [left, base], KEY_WIDTH / 2.0)?;
                    context.set_text_align("right");
                    write(surface, BODY, high, [left + KEY_WIDTH, base], KEY_WIDTH / 2.0)?;
                    context.set_text_align("left");
                }
            }
        }
        Ok(())
    }
}

/// A card with its corner at a point, and a margin round contents of some size.
fn card(surface: &Surface, [x, y, width, height]: [f64; 4]) {
    let context = &surface.context;
    context.begin_path();
    context.rect(x + MARGIN, y + MARGIN, width, height);
    surface.round_strokes();
    surface.stroke_with(PAPER, 2.0 * MARGIN as f32);
    surface.fill_with(PAPER);
    context.stroke();
    context.fill();
}

fn write(surface: &Surface, font: &str, text: &str, [x, y]: [f64; 2], room: f64) -> Painted {
    surface.context.set_font(font);
    surface.fill_with(INK);
    surface.context.fill_text_with_max_width(text, x, y, room)
}
