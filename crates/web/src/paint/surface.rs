//! A canvas with its context, spoken to in vectors and areas.

use hexfolk_view::{Area, Colour};
use hexfolk_village::Vec2;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::Painted;
use super::bin::Bin;

/// Between calls its context has no transform, full opacity and ordinary blending.
pub struct Surface {
    canvas: HtmlCanvasElement,
    pub context: CanvasRenderingContext2d,
    size: Vec2,
    /// Whether the canvas was made here, and is seen nowhere else.
    private: bool,
}

impl Surface {
    pub fn on(canvas: HtmlCanvasElement) -> Painted<Surface> {
        let context = canvas.get_context("2d")?.ok_or("this browser gave no 2D canvas")?;
        let size = Vec2::new(canvas.width() as f32, canvas.height() as f32);
        Ok(Surface { context: context.unchecked_into(), canvas, size, private: false })
    }

    pub fn new(size: Vec2) -> Painted<Surface> {
        Surface::private(new_canvas()?, size)
    }

    /// A surface without transparency, which is copied rather than blended.
    pub fn opaque(size: Vec2) -> Painted<Surface> {
        let (canvas, options) = (new_canvas()?, js_sys::Object::new());
        js_sys::Reflect::set(&options, &"alpha".into(), &false.into())?;
        // The first request for a context fixes its options.
        canvas.get_context_with_context_options("2d", &options)?;
        Surface::private(canvas, size)
    }

    fn private(canvas: HtmlCanvasElement, size: Vec2) -> Painted<Surface> {
        let mut surface = Surface::on(canvas)?;
        surface.private = true;
        surface.resize(size);
        Ok(surface)
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn area(&self) -> Area {
        Area { min: Vec2::ZERO, max: self.size }
    }

    /// A new size also clears it.
    pub fn resize(&mut self, size: Vec2) {
        let size = size.max(Vec2::ONE);
        if size != self.size {
            self.size = size;
            self.canvas.set_width(size.x as u32);
            self.canvas.set_height(size.y as u32);
        }
    }

    pub fn clear(&self) {
        self.context.clear_rect(0.0, 0.0, self.size.x.into(), self.size.y.into());
    }

    pub fn fill_with(&self, colour: Colour) {
        self.context.set_fill_style_str(&colour.to_string());
    }

    pub fn stroke_with(&self, colour: Colour, width: f32) {
        self.context.set_stroke_style_str(&colour.to_string());
        self.context.set_line_width(width.into());
    }

    pub fn round_strokes(&self) {
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
    }

    pub fn fill_area(&self, area: Area) {
        let [x, y, width, height] = rect(area);
        self.context.fill_rect(x, y, width, height);
    }

    /// Fills an oval with a colour whose opacity follows `stops` from the middle outward.
    pub fn haze(&self, area: Area, colour: Colour, stops: &[(f32, f32)]) -> Painted {
        let gradient = self.context.create_radial_gradient(0.0, 0.0, 0.0, 0.0, 0.0, 1.0)?;
        for &(offset, opacity) in stops {
            gradient.add_color_stop(offset, &colour.alpha(opacity).to_string())?;
        }
        self.context.set_fill_style_canvas_gradient(&gradient);
        self.transform(area.size() / 2.0, area.centre())?;
        self.context.fill_rect(-1.0, -1.0, 2.0, 2.0);
        self.context.reset_transform()
    }

    pub fn transform(&self, scale: Vec2, offset: Vec2) -> Painted {
        let (scale, offset) = (scale.as_dvec2(), offset.as_dvec2());
        self.context.set_transform(scale.x, 0.0, 0.0, scale.y, offset.x, offset.y)
    }

    /// Draws a part of another surface.
    pub fn copy(&self, source: &Surface, part: Area, to: Area) -> Painted {
        let ([sx, sy, sw, sh], [x, y, w, h]) = (rect(part), rect(to));
        self.context.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            &source.canvas,
            sx,
            sy,
            sw,
            sh,
            x,
            y,
            w,
            h,
        )
    }

    /// Multiplies what is there by whatever is drawn.
    pub fn multiply(&self, draw: &mut dyn FnMut() -> Painted) -> Painted {
        self.context.set_global_composite_operation("multiply")?;
        draw().and(self.context.set_global_composite_operation("source-over"))
    }

    /// Sets whether stretched copies are interpolated.
    pub fn smooth(&self, smooth: bool) {
        self.context.set_image_smoothing_enabled(smooth);
    }

    /// Covers the surface with a smaller one, in square pixels.
    pub fn enlarge(&self, source: &Surface) -> Painted {
        self.smooth(false);
        let copied = self.copy(source, source.area(), self.area());
        self.smooth(true);
        copied
    }

    /// Becomes a picture given as RGBA rows.
    pub fn put(&mut self, pixels: &[u8], size: Vec2) -> Painted {
        self.resize(size);
        let image = ImageData::new_with_u8_clamped_array(Clamped(pixels), size.x as u32)?;
        self.context.put_image_data(&image, 0.0, 0.0)
    }

    /// Draws only inside some areas.
    pub fn within(&self, areas: &[Area], draw: &mut dyn FnMut() -> Painted) -> Painted {
        self.context.save();
        self.context.begin_path();
        for [x, y, width, height] in areas.iter().copied().map(rect) {
            self.context.rect(x, y, width, height);
        }
        self.context.clip();
        let drawn = draw();
        self.context.restore();
        drawn
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        if self.private {
            Bin::take(self.canvas.clone());
        }
    }
}

fn new_canvas() -> Painted<HtmlCanvasElement> {
    let document = web_sys::window().and_then(|window| window.document());
    Ok(document.ok_or("there is no document")?.create_element("canvas")?.unchecked_into())
}

fn rect(area: Area) -> [f64; 4] {
    [area.min.x, area.min.y, area.size().x, area.size().y].map(f64::from)
}
