//! Deciding when an object should give back the memory that a past peak made it take.

/// A load must stay low for this many frames, so that one that comes in waves does not allocate in each.
const QUIET_FRAMES: u32 = 500;
/// A load is low below this part of the peak.
const LOW: u32 = 3;
/// A peak of fewer bodies and pairs holds too little to be worth allocating again.
const SMALLEST_PEAK: u32 = 8192;

#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Demand {
    peak: u32,
    quiet_frames: u32,
}

impl Demand {
    /// Notes a frame's number of bodies and pairs, and returns whether it is time to shrink.
    pub fn has_fallen(&mut self, load: usize) -> bool {
        let load = load.try_into().unwrap_or(u32::MAX);
        self.peak = self.peak.max(load);
        let is_low = self.peak >= SMALLEST_PEAK && load < self.peak / LOW;
        self.quiet_frames = if is_low { self.quiet_frames.saturating_add(1) } else { 0 };
        self.quiet_frames >= QUIET_FRAMES
    }
}
