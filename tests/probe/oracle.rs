//! Obstacles that are given by their dimensions, and the verdicts that the manual's rules give those. Nothing is cast.

use fastrand::Rng;
use hitpair::Verdict;

use crate::stage::Stage;

// The documented defaults.
pub const RADIUS: f32 = 0.3;
pub const NEAR_RANGE: f32 = 1.5;
const HEIGHT: f32 = 1.8;
const CROUCH: f32 = 0.9;
const MIN_HEIGHT: f32 = 0.1;
const STEP: f32 = 0.35;
const VAULT: f32 = 1.2;
const CLIMB: f32 = 2.4;
const VAULT_DEPTH: f32 = 0.8;
const MAX_DROP: f32 = 1.5;
const MAX_SLOPE: f32 = 45.0;

/// Each begins at z = 0, and is come upon from -z.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    /// The ground behind it is `drop` lower, and a ceiling may cover everything.
    Wall { height: f32, depth: f32, drop: f32, ceiling: f32 },
    /// An opening in a tall wall.
    Window { sill: f32, gap: f32, depth: f32 },
    /// A bar with its top at `height`, alone or with another halfway below.
    Rail { height: f32, radius: f32, double: bool },
    /// It rises to a plateau.
    Slope { degrees: f32, height: f32 },
    /// An upright wall with a level top, across ground that rises by `gradient`.
    WallOnSlope { gradient: f32, height: f32, depth: f32 },
    /// A mass that hangs down to `height`.
    LowCeiling { height: f32 },
}

/// The measurements are `None` where the manual promises none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected {
    pub verdict: Verdict,
    /// The z and the y of the ledge.
    pub ledge: Option<[f32; 2]>,
    pub depth: f32,
    pub headroom: f32,
    /// The y of the landing, and the z that it must be past.
    pub landing: Option<[f32; 2]>,
}

/// What the rules are about.
struct Profile {
    height: f32,
    depth: f32,
    /// The heights of what is above the top, and above where the character would stand.
    lintel: f32,
    ceiling: f32,
    /// How much lower the ground is behind.
    drop: f32,
}

const OPEN: Profile = Profile { height: 0.0, depth: 99.0, lintel: 99.0, ceiling: 99.0, drop: 0.0 };

/// Judges dimensions, and notes whether one is too close to a limit for either answer to be called wrong.
#[derive(Default)]
struct Judge {
    too_close: bool,
}

impl Judge {
    fn at_most(&mut self, value: f32, limit: f32) -> bool {
        self.too_close |= (value - limit).abs() < 0.025;
        value <= limit
    }

    fn profile(&mut self, Profile { height, depth, lintel, ceiling, drop }: Profile) -> Expected {
        let headroom = lintel.min(ceiling) - height;
        let (stands, crouches) = (self.at_most(HEIGHT, headroom), self.at_most(CROUCH, headroom));
        let on_top = Some([height, 0.0]);
        let (verdict, landing) = if self.at_most(height, MIN_HEIGHT) {
            return Expected::default();
        } else if self.at_most(height, STEP) && stands {
            (Verdict::STEP, None)
        } else if self.at_most(height, VAULT)
            && self.at_most(depth, VAULT_DEPTH)
            && crouches
            && self.at_most(drop, MAX_DROP)
        {
            (Verdict::VAULT, Some([-drop, depth + RADIUS]))
        } else if self.at_most(height, CLIMB) && self.at_most(1.9 * RADIUS, depth) && stands {
            (Verdict::CLIMB, on_top)
        } else {
            return Expected { verdict: Verdict::BLOCKED, ..Expected::default() };
        };
        let (depth, headroom) = (depth.min(VAULT_DEPTH), headroom.min(HEIGHT));
        Expected { verdict, ledge: Some([0.0, height]), depth, headroom, landing }
    }
}

impl Obstacle {
    /// One of each kind in turn.
    pub fn random(rng: &mut Rng, kind: usize) -> Self {
        let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
        // Squaring gives as many steps and fences as walls and platforms.
        let (height, depth) = (between(0.2, 1.8).powi(2), between(0.1, 1.3).powi(2));
        match kind % 8 {
            0 => Self::Wall { height, depth, drop: 0.0, ceiling: 99.0 },
            1 => Self::Wall { height, depth, drop: between(0.0, 2.5), ceiling: 99.0 },
            2 => Self::Wall { height, depth, drop: 0.0, ceiling: between(1.95, 4.0) },
            3 => Self::Window { sill: between(0.4, 1.6), gap: between(0.3, 2.2), depth },
            4 => Self::Rail { height: between(0.15, 2.1), radius: between(0.003, 0.02), double: depth > 0.6 },
            5 => Self::Slope { degrees: between(5.0, 85.0), height: between(0.5, 3.0) },
            6 => Self::WallOnSlope { gradient: between(-0.3, 0.3), height: between(0.6, 3.0), depth },
            _ => Self::LowCeiling { height: between(0.5, 2.3) },
        }
    }

    /// The height of the ground that leads to it.
    pub fn ground(&self, z: f32) -> f32 {
        if let Self::WallOnSlope { gradient, .. } = self { gradient * z } else { 0.0 }
    }

    pub fn build(&self, stage: &mut Stage) {
        match *self {
            Self::WallOnSlope { gradient, .. } => stage.ramp([-20.0, -20.0 * gradient], [20.0, 20.0 * gradient]),
            Self::Wall { drop, .. } => {
                stage.slab([-20.0, 0.0], [-5.0, 0.0]);
                stage.slab([0.0, 20.0], [-5.0, -drop]);
            }
            _ => stage.slab([-20.0, 20.0], [-5.0, 0.0]),
        }
        match *self {
            Self::Wall { height, depth, ceiling, .. } => {
                stage.slab([0.0, depth], [-4.0, height]);
                stage.slab([-20.0, 20.0], [ceiling, ceiling + 0.2]);
            }
            Self::Window { sill, gap, depth } => {
                stage.slab([0.0, depth], [0.0, sill]);
                stage.slab([0.0, depth], [sill + gap, 9.0]);
            }
            Self::Rail { height, radius, double } => {
                stage.rail(radius, height - radius, radius);
                if double {
                    stage.rail(radius, height / 2.0, radius);
                }
            }
            Self::Slope { degrees, height } => {
                let run = height / degrees.to_radians().tan();
                stage.ramp([0.0; 2], [run, height]);
                stage.slab([run, run + 20.0], [0.0, height]);
            }
            Self::WallOnSlope { height, depth, .. } => stage.slab([0.0, depth], [-4.0, height]),
            Self::LowCeiling { height } => stage.slab([0.0, 9.0], [height, 9.0]),
        }
    }

    /// `None` if a dimension is within 2.5 cm of a limit that decides, or a slope within 2.5 degrees.
    pub fn expected(&self) -> Option<Expected> {
        let mut judge = Judge::default();
        let expected = match *self {
            Self::Wall { height, depth, drop, ceiling } => {
                judge.profile(Profile { height, depth, drop, ceiling, ..OPEN })
            }
            Self::Window { sill, gap, depth } => {
                judge.profile(Profile { height: sill, depth, lintel: sill + gap, ..OPEN })
            }
            Self::Rail { height, radius, double } => {
                if !double && judge.at_most(HEIGHT, height - radius) {
                    Expected::default()
                } else {
                    // The lower rail of a fence is the ledge if a crouched body fits between the two.
                    let between = double && judge.at_most(CROUCH, height / 2.0 - 3.0 * radius);
                    let (height, lintel) =
                        if between { (height / 2.0 + radius, height - 2.0 * radius) } else { (height, 99.0) };
                    judge.profile(Profile { height, depth: 2.0 * radius, lintel, ..OPEN })
                }
            }
            Self::Slope { degrees, .. } if judge.at_most(degrees / 100.0, MAX_SLOPE / 100.0) => Expected::default(),
            Self::Slope { degrees, height } => {
                let expected = judge.profile(Profile { height, ..OPEN });
                Expected { ledge: expected.ledge.map(|_| [height / degrees.to_radians().tan(), height]), ..expected }
            }
            Self::WallOnSlope { gradient, height, depth } => {
                let expected = judge.profile(Profile { height, depth, ..OPEN });
                Expected {
                    landing: expected.landing.filter(|_| expected.verdict == Verdict::CLIMB || gradient == 0.0),
                    ..expected
                }
            }
            Self::LowCeiling { height } if judge.at_most(HEIGHT, height) => Expected::default(),
            Self::LowCeiling { .. } => Expected { verdict: Verdict::BLOCKED, ..Expected::default() },
        };
        (!judge.too_close).then_some(expected)
    }
}
