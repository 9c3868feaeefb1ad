//! A field of a fixed size that follows a focus over a terrain.

mod plan;
mod rebuild;
mod runner;

use super::Sdf;
use crate::{
    base::{
        MAX_MAGNITUDE, Result,
        error::{check_number, check_point, check_size, require},
        grid::GridFrame,
        simd::SimdLevel,
    },
    terrain::Terrain,
};
use plan::Plan;
use runner::Runner;

/// Settings of an [`SdfWindow`]. Start from `WindowOptions::default()`. Each one's zero is its default.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct WindowOptions {
    size: u32,
    spacing: f32,
    max_distance: f32,
    threads: u32,
}

impl WindowOptions {
    /// Texels along each side, from 16 to 8,192. The default is 1,024.
    pub fn size(self, size: u32) -> Self {
        Self { size, ..self }
    }

    /// The distance between texels. By default there is one on each sample of the finest tile, which keeps the shore
    /// exact. Otherwise the heights are resampled, and an islet between texels is lost.
    pub fn spacing(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    /// Distances stop at plus and minus this, and land counts for this far beyond the window. The default is an eighth
    /// of the window's shorter side, and more than that side is taken as that side.
    pub fn max_distance(self, max_distance: f32) -> Self {
        Self { max_distance, ..self }
    }

    /// 1 rebuilds on the calling thread, a slice in each call. Any other number rebuilds on a thread of its own.
    pub fn threads(self, threads: u32) -> Self {
        Self { threads, ..self }
    }
}

/// A field around a moving focus, over a [`Terrain`] of any size. Where there is no tile, there is sea.
///
/// ```
/// use hitpair::{Grid, SdfWindow, Terrain, WindowOptions};
///
/// let mut terrain = Terrain::default();
/// terrain.set_tile(0, &Grid::new(&[5.0; 9], 3, 3))?;
/// let mut window = SdfWindow::new(WindowOptions::default().size(64))?;
/// window.follow_now(&terrain, [0.0; 3], 0.0)?;
/// // In each frame:
/// window.follow(&terrain, [4.0, 0.0, 1.0], 0.0)?;
/// let mut samples = [Default::default()];
/// window.sdf().sample(&[[4.0, 0.0, 1.0]], &mut samples)?;
/// assert_eq!(samples[0].distance, 2.0);
/// # Ok::<(), hitpair::Error>(())
/// ```
#[derive(Debug)]
pub struct SdfWindow {
    sdf: Sdf,
    options: WindowOptions,
    /// What the field in use was built from, and what the next is being built from.
    shown: Option<Plan>,
    coming: Option<Plan>,
    runner: Runner,
}

impl SdfWindow {
    /// A window without a field yet. Until its first rebuild ends, every position is outside it and aground.
    ///
    /// # Errors
    /// A setting is out of range.
    pub fn new(mut options: WindowOptions) -> Result<Self> {
        options.size = if options.size == 0 { 1024 } else { options.size };
        require!((16..=8192).contains(&options.size), "options.size is {}, but must be from 16 to 8192", options.size);
        let spacing = options.spacing;
        require!(
            spacing == 0.0 || (1e-12..=1e12).contains(&spacing),
            "options.spacing is {spacing}, but must be 0, or from 1e-12 to 1e12"
        );
        check_size("options.max_distance", options.max_distance)?;
        let nowhere = GridFrame { width: 1, height: 1, origin: [MAX_MAGNITUDE; 2], spacing: [1.0; 2] };
        let sdf = Sdf { revision: 0, ..Sdf::new(nowhere, vec![-1.0; 4], 1.0) };
        Ok(Self { sdf, options, shown: None, coming: None, runner: Runner::new(options.threads != 1) })
    }

    /// The field in use.
    pub fn sdf(&self) -> &Sdf {
        &self.sdf
    }

    /// The field in use, for its obstacles and its origin. Both last through rebuilds.
    pub fn sdf_mut(&mut self) -> &mut Sdf {
        &mut self.sdf
    }

    /// Whether a rebuild is under way.
    pub fn is_rebuilding(&self) -> bool {
        self.coming.is_some()
    }

    /// Call this in every frame. It starts a rebuild around `focus` when that has left the middle ninth of the window,
    /// or when the sea level or a tile within reach has changed.
    ///
    /// The old field answers until the 32nd call after that, on any machine and with or without a thread. No call does
    /// or waits for more than one of 32 slices of the work.
    ///
    /// # Errors
    /// A number is a NaN or has a magnitude above 1e18, or memory ran out. The old field stays.
    pub fn follow(&mut self, terrain: &Terrain, focus: [f32; 3], sea_level: f32) -> Result<()> {
        check_point("focus", focus)?;
        check_number("sea_level", sea_level)?;
        if self.coming.is_some() {
            return self.advance();
        }
        let sea_level = f64::from(sea_level) + terrain.origin.0.y;
        let (tiles, focus) = (terrain.index()?, terrain.origin.fixed_xz(focus));
        if !self.shown.as_ref().is_some_and(|shown| shown.serves(&tiles, focus, sea_level)) {
            let to_field = self.sdf.origin.fixed_xz([0.0; 3]) - terrain.origin.fixed_xz([0.0; 3]);
            let plan = Plan::new(&self.options, &tiles, focus, sea_level, to_field, self.sdf.spacing());
            self.runner.start(&plan, &tiles, SimdLevel::default())?;
            self.coming = Some(plan);
        }
        Ok(())
    }

    /// As [`follow`](Self::follow), but returns with the field up to date: for the first frame, or after a teleport.
    ///
    /// # Errors
    /// As for [`follow`](Self::follow).
    pub fn follow_now(&mut self, terrain: &Terrain, focus: [f32; 3], sea_level: f32) -> Result<()> {
        // A rebuild that was under way may be for another place.
        for _ in 0..2 {
            self.follow(terrain, focus, sea_level)?;
            while self.coming.is_some() {
                self.advance()?;
            }
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<()> {
        let Some(texels) = self.runner.advance().inspect_err(|_| self.coming = None)? else { return Ok(()) };
        self.shown = self.coming.take();
        if let Some(plan) = &self.shown {
            let sdf = &mut self.sdf;
            std::mem::swap(&mut sdf.texels, texels);
            (sdf.corner, sdf.max_distance) = (plan.corner_in_field, plan.max_distance);
            sdf.frame = GridFrame { origin: sdf.origin.current_xz(sdf.corner), ..plan.frame };
            sdf.revision += 1;
            sdf.changes.restart(sdf.revision);
            sdf.widest_water.take();
        }
        Ok(())
    }
}
