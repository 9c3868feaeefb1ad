//! What the demos share: a picture of part of a plane, drawn in world units.

use std::path::PathBuf;

use anyhow::Result;
use glam::Vec2;
use image::{Rgb, RgbImage};
use imageproc::{drawing, pixelops::interpolate, point::Point};

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The second axis points up, as on a map.
pub struct Picture {
    image: RgbImage,
    top_left: Vec2,
    pixels_per_unit: f32,
}

impl Picture {
    /// Shows the area from `min` to `max`, `width` pixels wide, in the colours that `paint` gives each point.
    pub fn new(min: Vec2, max: Vec2, width: u32, mut paint: impl FnMut(Vec2) -> Colour) -> Self {
        let (top_left, pixels_per_unit) = (Vec2::new(min.x, max.y), width as f32 / (max.x - min.x));
        let height = ((max.y - min.y) * pixels_per_unit).ceil() as u32;
        let point = |x: u32, y: u32| top_left + Vec2::new(x as f32 + 0.5, -0.5 - y as f32) / pixels_per_unit;
        Self { image: RgbImage::from_fn(width, height, |x, y| Rgb(paint(point(x, y)))), top_left, pixels_per_unit }
    }

    fn pixel(&self, point: Vec2) -> (i32, i32) {
        let at = ((point - self.top_left) * self.pixels_per_unit).floor();
        (at.x as i32, -1 - at.y as i32)
    }

    /// Draws a line one pixel wide.
    pub fn line(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        let (from, to) = (self.pixel(from), self.pixel(to));
        drawing::draw_antialiased_line_segment_mut(&mut self.image, from, to, Rgb(colour), interpolate);
    }

    /// Fills a disc, or at least one pixel.
    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let (centre, radius) = (self.pixel(centre), (radius * self.pixels_per_unit).round() as i32);
        drawing::draw_filled_circle_mut(&mut self.image, centre, radius, Rgb(colour));
    }

    /// Fills a polygon, or at least one pixel.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Colour) {
        let mut points: Vec<_> = corners.iter().map(|&at| self.pixel(at)).map(|(x, y)| Point::new(x, y)).collect();
        while points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        match points.len() {
            0 => {}
            1 => self.disc(corners[0], 0.0, colour),
            _ => drawing::draw_polygon_mut(&mut self.image, &points, Rgb(colour)),
        }
    }

    /// Writes `name`.png to the folder that `HITPAIR_PICTURES` names, or to `target/demo`, and says where it is.
    pub fn save(&self, name: &str) -> Result<()> {
        let folder = PathBuf::from(std::env::var_os("HITPAIR_PICTURES").unwrap_or("target/demo".into()));
        std::fs::create_dir_all(&folder)?;
        let path = folder.join(name).with_extension("png");
        self.image.save(&path)?;
        println!("The picture is {}", path.display());
        Ok(())
    }
}

/// The colour that is `share` of the way from one to the other.
pub fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}
