//! Signed distance fields over the XZ plane.

mod sample;

pub use sample::SdfSample;

use crate::{Grid, Result, buffer, error::invalid, grid::Frame, shape::MAX_MAGNITUDE, simd::SimdLevel};

/// The distance to a shore over the XZ plane, in world units and negative on land.
///
/// ```
/// use hitpair::{Grid, Sdf, SdfSample};
///
/// // A straight shore at x = 1, with the sea towards +x.
/// let sdf = Sdf::from_distances(&Grid::new(&[-1.0, 3.0, -1.0, 3.0], 2, 2).spacing(4.0, 4.0))?;
/// let mut samples = [SdfSample::default()];
/// sdf.sample(&[[3.0, 0.0, 2.0]], &mut samples)?;
/// assert_eq!((samples[0].distance, samples[0].normal), (2.0, [1.0, 0.0, 0.0]));
/// # Ok::<(), hitpair::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sdf {
    frame: Frame,
    /// Row by row. A lone row or column is stored twice, so that every position has four texels around it.
    texels: Vec<f32>,
    simd: SimdLevel,
}

impl Sdf {
    /// Copies distances that are already known.
    ///
    /// # Errors
    /// The grid is malformed, or holds a NaN or a magnitude above 1e18.
    pub fn from_distances(distances: &Grid) -> Result<Self> {
        distances.check("distances")?;
        let frame = distances.frame;
        let (stride, mut texels) = (frame.width.max(2), Vec::new());
        for (z, row) in buffer::scratch(&mut texels, stride * frame.height.max(2))?.chunks_mut(stride).enumerate() {
            distances.read_row(z.min(frame.height - 1), row);
            row[stride - 1] = row[frame.width - 1];
            if let Some(x) = row.iter().position(|value| value.is_nan() || value.abs() > MAX_MAGNITUDE) {
                return Err(invalid!("distances has {} at column {x}, row {z}, but must be within ±1e18", row[x]));
            }
        }
        Ok(Self { frame, texels, simd: SimdLevel::default() })
    }

    /// Lets tests run every back end on one machine. Not covered by the compatibility promise.
    #[doc(hidden)]
    pub fn simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }
}
